const runIn = (realm, code) => new realm.Function(`return ${code}`)();

export const runInThisContext = (code) => runIn(window, code);
export const runInNewContext = (code) =>
  runIn(document.body.appendChild(document.createElement("iframe")).contentWindow, code);
