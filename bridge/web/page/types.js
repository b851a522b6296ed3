// What the bridge sends. bridge/session/scene.hpp and bridge/host/messages.hpp explain the members.

/** @typedef {"white" | "black"} Side */

/**
 * @typedef {object} MoveDescription
 * @property {string} move
 * @property {string} written
 * @property {string} plain
 * @property {string} spoken
 * @property {string[]} path
 * @property {string} other_end
 * @property {string} becomes
 */

/**
 * @typedef {object} Man
 * @property {string} square
 * @property {string} letter
 * @property {string} name
 * @property {string} label
 * @property {{value: number, percent: number}[]} guesses
 */

/**
 * @typedef {object} Entry
 * @property {number} number
 * @property {Side} side
 * @property {MoveDescription} description
 * @property {string} failure
 * @property {string} report
 * @property {string} board
 */

/** @typedef {{caption: string, rows: string[]}} Picture */

/**
 * @typedef {object} View
 * @property {string} kind
 * @property {string} title
 * @property {string} fen
 * @property {string} start
 * @property {Side} to_move
 * @property {Man[]} men
 * @property {string} checked
 * @property {Entry[]} entries
 * @property {string} result
 * @property {string} score
 * @property {{title: string, text: string, pictures: Picture[]}[]} rules
 * @property {Record<string, string>} square_names
 * @property {string} constraint
 * @property {string} opening
 * @property {{values: string[]}} players White's name, and Black's.
 * @property {string} claimable_draw
 */

/**
 * @typedef {object} Opponent
 * @property {string} name
 * @property {string} handicap
 * @property {string[]} evaluators
 * @property {{least: number, most: number} | null} elo_range
 * @property {string} fault
 */

/** @typedef {{description: MoveDescription, centipawns: number | null, mate: number | null}} Suggestion */

/**
 * @typedef {object} Scene
 * @property {number} revision
 * @property {number} game_number
 * @property {View} view
 * @property {"gui" | "people" | "replay"} owner
 * @property {boolean} controlled
 * @property {GameSettings} settings
 * @property {Opponent} opponent
 * @property {"person" | "engine" | "choice" | "nobody"} turn
 * @property {MoveDescription[]} offered
 * @property {Suggestion[]} advice
 * @property {boolean} can_undo
 * @property {boolean} by_hand
 * @property {OpponentChoice[]} opponents
 * @property {Clocks | null} clocks
 * @property {Side | null} draw_offer
 * @property {{description: MoveDescription, checking: boolean, made: boolean} | null} warning
 * @property {{id: string, side: Side, over: boolean} | null} online
 * @property {Lobby} lobby
 * @property {Clocks | null} first_move The time that is left for a first move online.
 */

/**
 * @typedef {object} GameSettings
 * @property {string} kind
 * @property {string} rule
 * @property {Side | "both"} people
 * @property {string} engine
 * @property {string} evaluator
 * @property {number} elo
 * @property {{initial: number, increment: number}} clock
 * @property {boolean} warns
 * @property {boolean} chess960
 */

/**
 * @typedef {object} OpponentChoice
 * @property {string} engine
 * @property {string} evaluator
 * @property {string} name
 * @property {string} about
 * @property {string[]} kinds
 * @property {{least: number, most: number} | null} elo_range
 */

/** @typedef {{left: {values: number[]}, running: Side | null, read_at: number}} Clocks */

/** @typedef {{id: string, from: string, terms: string, warning: string, refused: boolean, is_rematch: boolean}} Challenge */

/**
 * @typedef {object} Lobby
 * @property {boolean} has_token
 * @property {string} account
 * @property {string} activity
 * @property {boolean} looking
 * @property {string} fault
 * @property {{clock: string, warning: string, seek_warning: string}[]} clocks
 * @property {Challenge[]} challenges
 * @property {boolean} move_unsent
 */

/**
 * bridge/records/game_list.hpp explains it.
 * @typedef {object} GameSummary
 * @property {string} file
 * @property {number} index
 * @property {string} game
 * @property {string} date
 * @property {string} white
 * @property {string} black
 * @property {string} result
 * @property {string} opening
 * @property {number} plies
 * @property {string} fault
 * @property {Side} first
 * @property {Side | ""} winner
 */

/**
 * @typedef {object} Study
 * @property {string} pgn The game as PGN or PDN.
 * @property {View} view
 * @property {Record<string, string>[]} values In hidden-value chess, by square, for each position.
 */

/** @typedef {{centipawns: number, mate: number | null, expectation: number}} Evaluation For White. */

/**
 * @typedef {object} ReviewedMove
 * @property {Evaluation} evaluation
 * @property {string} mark
 * @property {Entry[]} [better]
 * @property {string[]} [good]
 * @property {MoveDescription[]} [legal]
 */

/** @typedef {{start: Evaluation, moves: ReviewedMove[], accuracy: Record<Side, number | null>, pgn: string}} Review */

/** @typedef {{square: string, wanted: string, replaces: string}} PieceRequest */
/** @typedef {{piece: string, from: string, to: string}} Transfer */

/**
 * @typedef {object} Notice
 * @property {string} kind
 * @property {string} detail
 * @property {Transfer | null} transfer
 * @property {PieceRequest[]} requests
 * @property {string} wanted
 * @property {boolean} moves_follow
 * @property {"none" | "leave" | "empty"} slots
 * @property {MoveDescription[]} moves
 */

/**
 * @typedef {object} Arm
 * @property {"idle" | "moving" | "waiting" | "halted" | "offline"} arm
 * @property {string} port
 * @property {string} board
 * @property {string} slots
 * @property {number} behind
 * @property {Notice[]} notices
 * @property {{piece: string, from: string, to: string, fetched: boolean} | null} carrying
 * @property {"none" | "ready" | "blocked" | "mismatch" | "offline"} sensor
 * @property {string} sensor_kind
 * @property {boolean} teaching
 */

/** @typedef {{x: number, y: number, z: number}} Spot In squares from where a piece is gripped on a1. */

/**
 * @typedef {object} Sketch
 * @property {string} mechanism
 * @property {Spot[]} skeleton The foot, each joint, and last the gripper.
 * @property {boolean} closed
 * @property {number} lift The carrying height.
 * @property {Record<string, Spot>} places The slots, the bins and the rest pose, by name.
 */

/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {string} title
 * @property {boolean} gantry
 * @property {string} placement Where its usual board must stand; empty if any place will do.
 * @property {{name: string, label: string, value: number, least: number, most: number}[]} sizes
 */

/**
 * @typedef {object} LessonOffer
 * @property {Profile[]} robots
 * @property {{name: string, begun: boolean, touch_up: boolean}[]} ports `touch_up` is set if there
 *   is a calibration besides the unfinished lesson.
 */

/**
 * @typedef {object} ErrorMap
 * @property {string} unit
 * @property {number} large
 * @property {Record<string, {taught: boolean, error: number | null, wrong: boolean}>} squares
 */

/**
 * @typedef {object} Lesson
 * @property {string} step Empty at the end.
 * @property {string} instruction
 * @property {boolean} may_trust_fit
 * @property {boolean} finished
 * @property {boolean} paused
 * @property {string} resumption
 * @property {boolean} moving
 * @property {string} mechanism
 * @property {{name: string, value: number}[]} joints
 * @property {number | null} claw Null for a gripper that is only on or off.
 * @property {boolean} gripping
 * @property {number[]} step_sizes
 * @property {Sketch | null} sketch
 * @property {ErrorMap} errors
 * @property {string[]} problems
 */

/** @typedef {{x: number, y: number}} Point */

/**
 * bridge/sensor/board_sensor.hpp explains it.
 * @typedef {object} Preview
 * @property {string} squares
 * @property {string} jpeg
 * @property {number} width
 * @property {number} height
 * @property {Point[] | null} corners
 * @property {string} pieces
 * @property {string[]} fallen
 * @property {string} warning
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} title
 * @property {string[]} rules
 * @property {Side} first
 * @property {string} format
 * @property {string} letters
 * @property {boolean} guided
 */

/**
 * With `lost`, it is the page's own: the bridge's never came.
 * @typedef {{id: number, done: boolean, text: string, refusal?: Notice | null, lost?: boolean}} Reply
 */

/**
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
 * Sends a request, and shows the cause if it is refused.
 * @typedef {(action: string, details?: object, file?: ArrayBuffer) => Promise<Reply>} Ask
 */

export {};
