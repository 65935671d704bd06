// The few words that do not come from the server.

const WORDS = {
  en: {
    twin: "simulated",
    photos: "simulated: photographs",
    door: "door open",
    offline: "No link to the tower. Trying again…",
    shaking: "Shaking…",
    reading: "Reading…",
    rethrown: "Dés cassés ! Thrown again",
    hidden: "Hidden throw",
    picture: "The camera's picture of the last throw",
    noPicture: "The camera's picture appears here",
    live: "The camera's live picture",
    card: "The card to print",
    kept: "kept",
    name: "Name of player",
  },
  fr: {
    twin: "simulé",
    photos: "simulé : photographies",
    door: "porte ouverte",
    offline: "La tour ne répond pas. Nouvel essai…",
    shaking: "Ça roule…",
    reading: "Lecture…",
    rethrown: "Dés cassés ! On a relancé",
    hidden: "Lancer caché",
    picture: "Le dernier lancer, vu par la caméra",
    noPicture: "L'image de la caméra s'affiche ici",
    live: "L'image de la caméra, en direct",
    card: "La mire à imprimer",
    kept: "gardé",
    name: "Nom du joueur",
  },
};

const wishes = [new URLSearchParams(location.search).get("lang"), ...navigator.languages];
export const language =
  wishes.map((wish) => wish?.slice(0, 2)).find((code) => Object.hasOwn(WORDS, code)) ?? "en";
export const words = WORDS[language];
