import create from "@wasm/systems.js";
import { Library } from "../shell/library";

/** An instance of wasm/systems.cpp. */
export const loadSystems = () => Library.load(create);
