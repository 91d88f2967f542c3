// A photo in three taps: open the camera, take it, send.
import type { Composer } from "./composer";
import { byId, offer, showPanel } from "./page";

export function offerCamera(composer: Composer): void {
  const video = byId<HTMLVideoElement>("video");
  const snap = byId<HTMLButtonElement>("snap");
  let stream: MediaStream | null = null;
  let facingMode = "user";
  let opening = 0;

  function stop(): void {
    opening += 1;
    for (const track of stream?.getTracks() ?? []) track.stop();
    stream = video.srcObject = null;
    snap.disabled = true;
  }

  function close(): void {
    stop();
    showPanel("composer");
  }

  async function open(): Promise<void> {
    stop();
    const mine = opening;
    showPanel("camera");
    try {
      const wanted = { video: { facingMode, width: { ideal: 1600 } } };
      const granted = await navigator.mediaDevices.getUserMedia(wanted);
      if (mine !== opening) {
        for (const track of granted.getTracks()) track.stop();
        return;
      }
      stream = video.srcObject = granted;
      await video.play();
      snap.disabled = false;
      byId("camera-hint").hidden = true;
      snap.scrollIntoView({ block: "nearest" });
      const devices = await navigator.mediaDevices.enumerateDevices();
      byId("flip").hidden = devices.filter((device) => device.kind === "videoinput").length < 2;
    } catch {
      if (mine !== opening) return;
      close();
      composer.say("The camera did not open. You can tap Choose a photo instead.", "problem");
    }
  }

  // Without HTTPS a page gets no camera, but a phone or tablet can still open its own.
  offer("take", () => (navigator.mediaDevices ? open() : composer.pick(true)));
  offer("close-camera", close);
  byId("flip").onclick = () => {
    facingMode = facingMode === "user" ? "environment" : "user";
    open();
  };
  snap.onclick = () => {
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    stop();
    const taken = (photo: Blob | null) => {
      close();
      composer.attach(photo);
    };
    canvas.toBlob(taken, "image/jpeg", 0.92);
  };
}
