// Small helps for the plain forms.
import { all, byId, offer } from "./page";

export function improveForms(): void {
  for (const form of all<HTMLFormElement>("form[method=post]:not(#composer)")) {
    // A second tap would spend a one-time code again, and lose the first tap's answer.
    let last = 0;
    form.addEventListener("submit", (event) => {
      if (Date.now() - last < 8000) event.preventDefault();
      else last = Date.now();
    });
    addEventListener("pageshow", () => {
      last = 0;
    });
  }
  for (const button of all(".reveal")) {
    const box = button.previousElementSibling?.querySelector("input") as HTMLInputElement;
    button.hidden = false;
    button.onclick = () => {
      box.type = box.type === "password" ? "text" : "password";
      button.textContent = `${box.type === "password" ? "Show" : "Hide"} what I typed`;
    };
  }
  if (byId("print")) offer("print", () => print());
  document.getElementById("found")?.scrollIntoView();
}
