import "./style/page.css";
import "./style/controls.css";
import "./style/views.css";
import { holdDrops } from "./shell/files";
import { showTabs } from "./shell/tabs";

holdDrops();
showTabs([
  { id: "phone", title: "Phone on a spring", load: () => import("./phone/tab") },
  { id: "chain", title: "Spring chain", load: () => import("./chain/tab") },
  { id: "pendulum", title: "Spherical pendulum", load: () => import("./pendulum/tab") },
  { id: "joint", title: "Sprung joint", load: () => import("./joint/tab") },
  { id: "mobile", title: "Hanging mobile", load: () => import("./mobile/tab") },
  { id: "assembly", title: "Assembly", load: () => import("./assembly/tab") },
]);
