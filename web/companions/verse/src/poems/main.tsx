import { render } from "preact";
import { answer } from "../api";
import { Page } from "../parts";
import { Composer, type Source } from "./Composer";
import { Live } from "./Live";
import "./poems.css";

const { value: source, error } = answer<Source>("source", () => ({}));

function Poems() {
  const known = source.value;
  return (
    <Page title="Found poems">
      {error.value && <p role="alert">{error.value}</p>}
      {known && (known.live ? <Live about={known.order.about} /> : <Composer source={known} />)}
    </Page>
  );
}

render(<Poems />, document.getElementById("app") as HTMLElement);
