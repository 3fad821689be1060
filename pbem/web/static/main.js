// The page for every game and every mode. It knows no rules: it shows frames and sends orders.

import * as actions from "./actions.js";
import * as bar from "./bar.js";
import * as board from "./board.js";
import * as club from "./club.js";
import * as help from "./help.js";
import * as draft from "./draft.js";
import * as keyboard from "./keyboard.js";
import * as lesson from "./lesson.js";
import * as log from "./log.js";
import * as orderbox from "./orderbox.js";
import * as pointer from "./pointer.js";
import * as screens from "./screens.js";
import * as status from "./status.js";
import * as story from "./story.js";
import * as steady from "./steady.js";
import { poll } from "./sync.js";

// They redraw in this order: the board measures a stage that is showing, and the rest read its spots.
const parts = [screens, status, board, pointer, actions, bar, orderbox, log, keyboard];
for (const part of [...parts, story, lesson, help, club, draft, steady]) part.start();
poll();
