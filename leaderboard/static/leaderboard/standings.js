import { followChanges } from "../realtime/changes.js";

followChanges("/ws/standings/");
