// Play the recording that the page holds.

import { byId } from "player/dom.js";
import { Player, readRecording } from "player/player.js";

try {
  await Player.open(await readRecording(JSON.parse(byId("data").textContent)));
  byId("notice").hidden = true;
} catch (error) {
  byId("notice").textContent = `This browser cannot play the search (${error}). Try a newer one.`;
  throw error;
}
