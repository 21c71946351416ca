declare module "@wasm/*" {
  const create: import("./shell/library").ModuleFactory;
  export default create;
}
