// Every page works without this script. It adds live news, the camera, dictation and drafts.
import "./page.css";
import "./room.css";
import "./sheet.css";
import { offerCamera } from "./camera";
import { keepTimesCurrent } from "./clock";
import { Composer } from "./composer";
import { offerDictation } from "./dictation";
import { improveForms } from "./forms";
import { followNews } from "./news";
import { ignoreSecondTaps } from "./taps";

keepTimesCurrent();
improveForms();
ignoreSecondTaps();
if (document.getElementById("composer")) {
  const composer = new Composer();
  offerCamera(composer);
  offerDictation(composer);
  followNews();
}
