/** Asks a question in a modal dialog, and gives the position of the answer, or -1 for Cancel. */
export function ask(question: string, answers: readonly string[]): Promise<number> {
  const dialog = Object.assign(document.createElement("dialog"), { className: "ask" });
  const form = Object.assign(document.createElement("form"), { method: "dialog" });
  const buttons = [...answers, "Cancel"].map((textContent, i) =>
    Object.assign(document.createElement("button"), {
      textContent,
      value: i < answers.length ? `${i}` : "",
      autofocus: i === answers.length,
    }),
  );
  form.append(...buttons);
  dialog.append(Object.assign(document.createElement("p"), { textContent: question }), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "" ? -1 : Number(dialog.returnValue));
    });
  });
}
