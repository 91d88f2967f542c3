// Follows one team through every chart: the one pointed at, or else the one last clicked.
let pinned;
const teamOf = (event) => event.target.closest("[data-team]")?.dataset.team;

function follow(team = pinned) {
  document.body.classList.toggle("following", team !== undefined);
  for (const mark of document.querySelectorAll("[data-team]")) {
    mark.classList.toggle("on", mark.dataset.team === team);
    mark.classList.toggle("given", team !== undefined && mark.dataset.giver === team);
  }
}

function pin(team) {
  pinned = team === pinned ? undefined : team;
  follow();
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, (event) => follow(teamOf(event)));
}
document.addEventListener("click", (event) => pin(teamOf(event)));
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter") pin(teamOf(event));
  if (event.key === "Escape") pin(undefined);
});
