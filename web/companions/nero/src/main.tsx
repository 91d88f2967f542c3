import { render } from "preact";
import { App } from "./shell/App";
import { command, drive, problem } from "./state";
import "./shell/shell.css";

const root = document.getElementById("game") as HTMLElement;
command("game").then((loaded) => {
  render(loaded ? <App /> : <p role="alert">{problem.value}</p>, root);
  if (loaded) drive();
});
