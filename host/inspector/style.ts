export const STYLE = `
  :host { all: initial; }
  aside {
    position: fixed; top: 8px; right: 8px; z-index: 1001; box-sizing: border-box; width: 300px; max-width: calc(100vw - 16px);
    max-height: calc(100vh - 16px); overflow: auto; padding: 4px 12px; border-radius: 8px;
    background: #161a24f0; color: #dfe4f0; color-scheme: dark; accent-color: #5ab0f6;
    font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; box-shadow: 0 2px 12px #0008;
  }
  aside > details > summary { color: #fff; }
  details details { border-top: 1px solid #2c3345; padding-bottom: 6px; }
  summary { padding: 5px 0 3px; font-weight: bold; color: #8fc7ff; cursor: pointer; user-select: none; }
  dl { display: grid; grid-template-columns: auto auto; gap: 0 12px; margin: 0; }
  dl.wide { grid-template-columns: auto auto auto auto; }
  dt { color: #98a2ba; overflow-wrap: anywhere; }
  dd { margin: 0; text-align: right; overflow-wrap: anywhere; }
  p { margin: 2px 0; color: #ffc46b; overflow-wrap: anywhere; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; margin: 4px 0; }
  .row > button, .row > select { flex: 1; }
  button, select { padding: 3px 6px; border: 0; border-radius: 4px; background: #2c3345; color: inherit; font: inherit; }
  button { cursor: pointer; white-space: nowrap; }
  button:hover:enabled { background: #3a4460; }
  button:disabled { opacity: 0.45; cursor: default; }
  label { display: flex; align-items: center; gap: 4px; }
  input { margin: 0; }
  input[type="range"], canvas { display: block; width: 100%; }
  canvas { background: #0d1017; border-radius: 4px; }
  .picker { position: fixed; z-index: 1000; cursor: crosshair; }
`;
