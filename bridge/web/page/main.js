// The game page. To add a panel, put its markup in index.html, write a class like ArmPanel (see
// Panel in game_page.js), and list that class here.

import { ArmPanel } from "./arm_panel.js";
import { BoardFixDialog } from "./board_fix.js";
import { GameControls } from "./game_controls.js";
import { GamePage } from "./game_page.js";
import { GameView } from "./game_view.js";
import { LichessDialog } from "./lichess.js";
import { SensorPanel } from "./sensor_panel.js";

new GamePage([GameView, GameControls, ArmPanel, SensorPanel, BoardFixDialog, LichessDialog]);
