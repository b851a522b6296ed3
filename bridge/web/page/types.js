// The types of what the bridge sends and takes. The C++ structs of the same names explain them.
//
// Do not edit the generated types. After a change to a struct or to page_actions.hpp, run:
//   AJEEB_UPDATE_TYPES=1 build/tests/unit_tests "The page's types*"

// Start of the generated types.
/** @typedef {{piece: string, from: string, to: string, fetched: boolean}} ActiveTransfer */
/** @typedef {"idle" | "moving" | "waiting" | "halted" | "offline"} Activity */
/**
 * @typedef {{id: string, from: string, terms: string, warning: string, refused: boolean,
 *   is_rematch: boolean}} Challenge
 */
/** @typedef {{value: string, label: string}} Choice */
/**
 * @typedef {{left: {values: number[]}, increment: number, running: Color | null,
 *   read_at: number}} ClockTimes
 */
/** @typedef {"white" | "black"} Color */
/** @typedef {{evaluation: Evaluation, entries: Entry[]}} EngineLine */
/**
 * @typedef {{number: number, side: Color, description: MoveDescription, failure: string,
 *   report: string, board: string}} Entry
 */
/** @typedef {{unit: string, large: number, squares: Record<string, SquareError>}} ErrorMap */
/** @typedef {{centipawns: number, mate: number | null, expectation: number}} Evaluation */
/**
 * @typedef {{name: string, section: string, label: string, hint: string, control: FieldControl,
 *   value: string, is_given: boolean, overruled: boolean, choices: Choice[], typed: TypedChoice |
 *   null, least: number, most: number}} Field
 */
/** @typedef {"list" | "toggle" | "slider" | "secret"} FieldControl */
/** @typedef {"seek" | "challenge" | "accept" | "resume" | "computer"} FindGameWay */
/** @typedef {{topic: string, ok: boolean, text: string}} Finding */
/** @typedef {"gui" | "people" | "replay"} GameOwner */
/**
 * @typedef {{kind: string, rule: string, people: string, evaluator: string, elo: number,
 *   depth: number, engine: string, clock: TimeControl, warns: boolean, chess960: boolean,
 *   traits: Record<string, string>, match_me: boolean}} GameSettings
 */
/**
 * @typedef {{file: string, index: number, game: string, date: string, white: string,
 *   black: string, result: string, opening: string, plies: number, fault: string, first: string,
 *   winner: string}} GameSummary
 */
/** @typedef {{value: number, percent: number}} Guess */
/** @typedef {{address: string, code: string, qr: string[], minutes_left: number}} Invitation */
/** @typedef {{name: string, value: number}} JointValue */
/**
 * @typedef {{name: string, title: string, rule_tag: string, rules: string[], dealt: boolean,
 *   first: Color, format: string, letters: string, guided: boolean}} Kind
 */
/**
 * @typedef {{step: string, title: string, instruction: string, choices: string[],
 *   needs_steering: boolean, may_go_back: boolean, finished: boolean, has_played: boolean,
 *   paused: boolean, resumption: string, by_hand: boolean, moving: boolean, steering: Steering,
 *   lifts: boolean, tap_size: number, joint_tap_size: number, joints: JointValue[], claw: number
 *   | null, gripping: boolean, drawing: PoseDrawing, sizes: Size[], sizes_drawing: PoseDrawing,
 *   errors: ErrorMap, problems: string[]}} Lesson
 */
/** @typedef {{robots: Profile[], ports: LessonPort[]}} LessonOffer */
/** @typedef {{name: string, begun: boolean, touch_up: boolean}} LessonPort */
/** @typedef {{offer: LessonOffer | null, lesson: Lesson | null}} LessonReply */
/** @typedef {{id: string, name: string, paired: number, is_asking: boolean}} ListedPhone */
/**
 * @typedef {{has_token: boolean, account: string, activity: string, looking: boolean,
 *   fault: string, clocks: LobbyOffer[], challenges: Challenge[], move_unsent: boolean}} Lobby
 */
/** @typedef {{clock: string, warning: string, seek_warning: string}} LobbyOffer */
/**
 * @typedef {{square: string, letter: string, name: string, label: string, guesses: Guess[]}}
 *   Man
 */
/**
 * @typedef {{move: string, written: string, plain: string, spoken: string, path: string[],
 *   other_end: string, becomes: string}} MoveDescription
 */
/**
 * @typedef {{kind: NoticeKind, detail: string, transfer: Transfer | null,
 *   requests: PieceRequest[], wanted: string, believed: string, moves_follow: boolean,
 *   slots: NoticeSlots, moves: MoveDescription[]}} Notice
 */
/**
 * @typedef {"stopped" | "stopped_unasked" | "reset_in_transfer" | "reset_in_motion" |
 *   "was_reset" | "cannot_save" | "command_refused" | "firmware_outdated" | "grip_missed" |
 *   "transfer_went_wrong" | "controller_fault" | "other_halt" | "stopping" | "stop_unconfirmed" |
 *   "offline" | "transfer_unfinished" | "set_up_board" | "supply_pieces" | "exchange_pawn" |
 *   "moves_wait" | "paused" | "sensor_offline" | "view_blocked" | "board_differs" |
 *   "piece_fallen" | "board_turned" | "illegal_move" | "finish_move" | "make_move" | "which_move"
 *   | "enter_move" | "may_castle" | "may_move_on" | "choose_promotion" | "halted" | "has_moves" |
 *   "in_transfer"} NoticeKind
 */
/** @typedef {"none" | "leave" | "empty"} NoticeSlots */
/** @typedef {{id: string, side: Color, over: boolean}} OnlineSummary */
/** @typedef {{name: string, handicap: string, elo_range: Range | null, fault: string}} Opponent */
/**
 * @typedef {{engine: string, evaluator: string, name: string, about: string, kinds: string[],
 *   elo_range: Range | null, is_featured: boolean, traits: TraitOffer[]}} OpponentChoice
 */
/** @typedef {{id: number, done: boolean, text: string, refusal: Notice | null}} PageReply */
/**
 * @typedef {{on: boolean, phones: ListedPhone[], invitation: Invitation | null, fault: string,
 *   url: string}} PhonesView
 */
/** @typedef {{square: string, wanted: string, replaces: string}} PieceRequest */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {{squares: string, is_diagram: boolean, jpeg: string, width: number, height: number,
 *   corners: Point[] | null, pieces: string, fallen: string[], caption: string, warning: string}}
 *   Preview
 */
/**
 * @typedef {{name: string, title: string, chooses_gripper: boolean, placement: string,
 *   drawing: PoseDrawing, sizes: Size[]}} Profile
 */
/** @typedef {{least: number, most: number}} Range */
/**
 * @typedef {{start: Evaluation, moves: ReviewedMove[], accuracy: Record<string, number | null>,
 *   pgn: string}} Review
 */
/** @typedef {{progress: number, review: Review | null, warning: string}} ReviewProgress */
/**
 * @typedef {{evaluation: Evaluation, mark: string, explanation: string, better: Entry[],
 *   punishment: Entry[]}} ReviewedMove
 */
/** @typedef {{title: string, text: string, pictures: RulePicture[]}} Rule */
/** @typedef {{caption: string, rows: string[]}} RulePicture */
/**
 * @typedef {{revision: number, game_number: number, view: View, owner: GameOwner,
 *   controlled: boolean, settings: GameSettings, opponent: Opponent, turn: Turn,
 *   offered: MoveDescription[], advice: Suggestion[], advising: boolean, can_undo: boolean,
 *   by_hand: boolean, opponents: OpponentChoice[], clocks: ClockTimes | null, draw_offer: Color |
 *   null, draw_declined: boolean, warning: Warning | null, online: OnlineSummary | null,
 *   lobby: Lobby, first_move: ClockTimes | null, weighing: string, refusals: string[],
 *   next_level: number | null, entries_left_out: number}} Scene
 */
/**
 * @typedef {{fields: Field[], waiting: boolean, findings: Finding[], checking: boolean}}
 *   SettingsView
 */
/**
 * @typedef {{entries: Entry[], legal: MoveDescription[], result: string, lines: EngineLine[],
 *   last_move: ReviewedMove | null}} Sideline
 */
/** @typedef {{name: string, label: string, value: number, least: number, most: number}} Size */
/** @typedef {{taught: boolean, error: number | null, wrong: boolean}} SquareError */
/** @typedef {"none" | "ready" | "blocked" | "mismatch" | "offline"} State */
/**
 * @typedef {{fen: string, board: string, slots: string, arm: Activity, port: string,
 *   behind: number, message: string, fault: string, settled: boolean, mishaps: number,
 *   notices: Notice[], carrying: ActiveTransfer | null, sensor: State, teaching: boolean,
 *   busy: boolean, uncalibrated: boolean}} Status
 */
/** @typedef {"nothing" | "claw" | "joints" | "gripper"} Steering */
/**
 * @typedef {{pgn: string, view: View, values: Record<string, string>[], review: Review | null,
 *   can_be_analysed: boolean}} Study
 */
/**
 * @typedef {{description: MoveDescription, centipawns: number | null, mate: number | null}}
 *   Suggestion
 */
/**
 * @typedef {"jog" | "shift" | "jog_claw" | "release" | "toggle_claw" | "accept" | "choose" |
 *   "skip" | "trust_fit" | "go_back" | "go_to" | "resize" | "test_move" | "first_move"}
 *   TeachActionKind
 */
/** @typedef {{initial: number, increment: number}} TimeControl */
/** @typedef {{name: string, choices: string[], usual: string}} TraitOffer */
/** @typedef {{piece: string, from: string, to: string}} Transfer */
/** @typedef {"person" | "engine" | "choice" | "nobody"} Turn */
/** @typedef {{label: string, prompt: string, example: string}} TypedChoice */
/**
 * @typedef {{kind: string, title: string, fen: string, start: string, to_move: Color,
 *   men: Man[], checked: string, entries: Entry[], result: string, score: string, rules: Rule[],
 *   square_names: Record<string, string>, constraint: string, opening: string,
 *   players: {values: string[]}, claimable_draw: string}} View
 */
/** @typedef {{description: MoveDescription, checking: boolean, made: boolean}} Warning */
/**
 * @typedef {{
 *   "new": {people?: string, evaluator?: string, elo?: number, opponent?: string, clock?: string,
 *     warns?: boolean, traits?: Record<string, string>, match_me?: boolean, kind?: string,
 *     rule?: string, start?: string, chess960?: boolean},
 *   "load": {people?: string, evaluator?: string, elo?: number, opponent?: string,
 *     clock?: string, warns?: boolean, traits?: Record<string, string>, match_me?: boolean,
 *     name?: string, index?: number},
 *   "play": {move: string, revision?: number},
 *   "undo": {revision?: number},
 *   "resign": {side?: Color, game_number?: number},
 *   "draw": {wanted: boolean, revision?: number},
 *   "offer-draw": undefined,
 *   "sure": {is_sure: boolean},
 *   "advise": undefined,
 *   "hands": {by_hand: boolean},
 *   "retry": undefined,
 *   "pgn": undefined,
 *   "stop": undefined,
 *   "resume": undefined,
 *   "pause": undefined,
 *   "reset": undefined,
 *   "sync": {board?: string},
 *   "sync-slots": undefined,
 *   "pose-drawing": undefined,
 *   "lesson": undefined,
 *   "begin-lesson": {port?: string, robot?: string, gripper?: string, sizes?: Record<string,
 *     number>},
 *   "teach": {kind: TeachActionKind, index?: number, by?: number, name?: string, held?: boolean,
 *     sizes?: Record<string, number>},
 *   "end-lesson": undefined,
 *   "preview": undefined,
 *   "corners": {corners: string},
 *   "sim-move": {from: string, to?: string},
 *   "sim-knock": {square: string},
 *   "sim-arrange": {start: boolean},
 *   "lobby": undefined,
 *   "find": {way: FindGameWay, name?: string, clock?: string, rated?: boolean, level?: number},
 *   "stop-looking": undefined,
 *   "decline": {name: string},
 *   "phones": undefined,
 *   "phone-access": {on: boolean},
 *   "invite-phone": undefined,
 *   "remove-phone": {phone: string},
 *   "settings": undefined,
 *   "set": {name: string, value: string},
 *   "check": undefined,
 *   "games": {count: number, skip?: number},
 *   "list": {name?: string},
 *   "study": {name: string, index?: number},
 *   "review": undefined,
 *   "explore": {moves: number, line: string, analyse: boolean},
 *   "play-on": {moves: number, line?: string, people: string},
 *   "rules": {kind: string, rule: string, start?: string},
 *   "fen": {kind: string, board: string, to_move: Color, chess960?: boolean,
 *     drawn_from?: string},
 * }} Actions
 */
// End of the generated types.

/** @typedef {Color} Side */
/** @typedef {Status} Arm */

/** @typedef {{x: number, y: number, z: number}} Spot In squares from where a piece is gripped on a1. */

/**
 * What a step of a lesson asks for.
 * @typedef {object} Target
 * @property {Spot | null} at Where the gripper should be.
 * @property {boolean} exact If not, `at` is only one good place among many.
 * @property {Spot[]} skeleton The whole robot, if the step asks for one certain pose.
 * @property {number | null} gap How far apart the claw's jaws should be.
 * @property {Spot[]} slots The slots that the step asks about.
 */

/** @typedef {{size: string, view: "above" | "side", from: Spot, to: Spot}} Dimension */

/**
 * Its lengths are in squares.
 * @typedef {object} PoseDrawing
 * @property {"links" | "level-links" | "beam"} figure How the skeleton is drawn.
 * @property {Spot[]} skeleton The foot, each joint, and last the gripper.
 * @property {boolean} closed
 * @property {number | null} gap How far apart the jaws are. Null for a gripper that has none.
 * @property {number} lift The carrying height.
 * @property {number} surface The height of the board's top. It is above 0 over a sliding magnet.
 * @property {number} tallest The height of the tallest piece.
 * @property {Target} target
 * @property {Dimension[]} dimensions The lines that show what each size measures.
 * @property {boolean} estimate Whether the robot may really be somewhere else.
 * @property {Record<string, Spot>} places The slots, the bins and the rest pose, by name.
 */

/**
 * `lost` is set by the page itself when no reply came.
 * @typedef {Omit<PageReply, "refusal"> & {refusal?: Notice | null, lost?: boolean}} Reply
 */

/**
 * A message from the bridge has exactly one of these members.
 * @typedef {object} Message
 * @property {string} [release]
 * @property {Kind[]} [kinds]
 * @property {Scene} [scene]
 * @property {Arm} [arm]
 * @property {string} [remark]
 * @property {boolean} [finished]
 * @property {Reply} [reply]
 * @property {number} [beat]
 */

/**
 * Sends a request to the bridge, and resolves with its reply.
 * @typedef {<Action extends keyof Actions>(
 *   action: Action, details?: Actions[Action], file?: ArrayBuffer) => Promise<Reply>} Ask
 */

/**
 * An action with its details, for a button to send later.
 * @typedef {{[Action in keyof Actions]: [Action, Actions[Action]?]}[keyof Actions]} Request
 */

export {};
