import "./style/page.css";
import "./style/controls.css";
import "./style/views.css";
import { showTabs } from "./shell/tabs";

showTabs([{ id: "phone", title: "Phone on a spring", load: () => import("./phone/tab") }]);
