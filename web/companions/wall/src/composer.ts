// The message being written: kept until the server has it, and sent once.
import { loadDraft, loadPhoto, saveDraft, savePhoto } from "./drafts";
import { byId, offer, request } from "./page";

const RETRY_MILLISECONDS = 3000;

export class Composer {
  /** Called as sending starts, while the words can still change. */
  beforeSend = () => {};

  private readonly form = byId<HTMLFormElement>("composer");
  private readonly box = byId<HTMLTextAreaElement>("text");
  private readonly member = this.form.dataset.member as string;
  private key = this.hidden("key");
  private photo: Blob | null = null;
  private sending = false;
  private sentAt = 0;
  private retry = 0;

  constructor() {
    const draft = loadDraft(this.member);
    // An empty draft's key is not reused, as another tab may post the same words with it.
    if (draft?.text) [this.key, this.box.value] = [draft.key, draft.text];
    loadPhoto(this.member, (photo) => {
      this.key = draft?.key ?? this.key;
      this.attach(photo);
    });

    const picker = byId<HTMLInputElement>("photo");
    byId("plain-photo").hidden = true;
    picker.onchange = () => {
      if (picker.files?.[0]) this.attach(picker.files[0]);
      picker.value = "";
    };
    offer("choose", () => this.pick(false));
    offer("detach", () => this.attach(null));
    this.box.oninput = () => this.edited();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
  }

  get text(): string {
    return this.box.value;
  }

  set text(words: string) {
    this.box.value = words;
    this.keep();
  }

  /** Opens the device's photos, or its own camera program. */
  pick(camera: boolean): void {
    const picker = byId("photo");
    if (camera) picker.setAttribute("capture", "environment");
    else picker.removeAttribute("capture");
    picker.click();
  }

  attach(photo: Blob | null): void {
    if (photo && photo.size > Number(this.form.dataset.mostBytes)) {
      this.say(this.form.dataset.tooBig as string, "problem");
      return;
    }
    this.photo = photo;
    savePhoto(this.member, photo);
    this.edited();
    const preview = byId<HTMLImageElement>("preview");
    URL.revokeObjectURL(preview.src);
    byId("attached").hidden = !photo;
    preview.hidden = true;
    if (!photo) return;
    this.say("Your photo is ready. Now tap Send.", "done");
    const showSend = () => byId("send").scrollIntoView({ block: "nearest" });
    showSend();
    // Most browsers cannot show a HEIC file, which is then sent with no preview.
    preview.onload = () => {
      preview.hidden = false;
      showSend();
    };
    preview.src = URL.createObjectURL(photo);
  }

  say(words: string, tone: "" | "done" | "problem" = ""): void {
    byId("status").textContent = words;
    byId("status").className = words && `note ${tone}`;
  }

  /** A changed message waits for Send again, so that half a sentence never goes by itself. */
  edited(): void {
    clearTimeout(this.retry);
    this.say("");
    this.keep();
  }

  private keep(): void {
    saveDraft(this.member, { key: this.key, text: this.text });
  }

  private hidden(name: string): string {
    return (this.form.elements.namedItem(name) as HTMLInputElement).value;
  }

  private send(again = false): void {
    const empty = !this.text.trim() && !this.photo;
    // The second tap of a double tap finds the box already emptied.
    if (this.sending || (empty && Date.now() - this.sentAt < 2000)) return;
    this.beforeSend();
    clearTimeout(this.retry);
    const body = new FormData();
    body.append("token", this.hidden("token"));
    body.append("key", this.key);
    body.append("text", this.text);
    if (this.photo) body.append("photo", this.photo, "photo");
    this.lock(true);
    if (!again) this.say("Sending…");
    request<{ problem?: string }>("/posts", body, this.photo ? 600 : 20, (status, reply) => {
      this.lock(false);
      if (status === 200 && reply) this.sent();
      else if (status === 401 || status === 403) location.assign("/");
      else if (status === 413) this.say(this.form.dataset.tooBig as string, "problem");
      else if (reply?.problem) this.say(reply.problem, "problem");
      else {
        this.say("No connection. Your message is safe, and will go when it is back.", "problem");
        this.retry = setTimeout(() => this.send(true), RETRY_MILLISECONDS);
      }
    });
  }

  private lock(sending: boolean): void {
    this.sending = this.box.readOnly = sending;
    for (const id of ["take", "choose", "speak", "detach"]) {
      byId<HTMLButtonElement>(id).disabled = sending;
    }
  }

  private sent(): void {
    this.sentAt = Date.now();
    this.key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.box.value = "";
    this.attach(null);
    this.say("Sent. Everyone can see it now.", "done");
  }
}
