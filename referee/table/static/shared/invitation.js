// The QR code, and the same in letters for a screen with no camera.

import { html } from "./ui.js";

export const bare = (address) => address.replace("http://", "");

export const Invitation = ({ code, link }) =>
  html`<figure class="invitation">
    <img src=${link.qr} alt="QR code to join the game" />
    <figcaption><span>${bare(link.address)}</span><b>${code.match(/.{4}/g).join("-")}</b></figcaption>
  </figure>`;
