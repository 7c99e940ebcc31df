// A run as the files of pipeline/ui/page/ write it. A `_row` is called a number, and is text, since
// it may be past what JavaScript's numbers hold. A place is a row's position in its table, from 1.

/**
 * @typedef {string | {start: string, hash: string}} Cell  The second is for one that is cut short.
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {boolean} [isNew]
 * @property {boolean} [isResult]
 * @property {string} [type]
 * @property {number} [order]  Which of the `orders` has its cells.
 * @property {string} [orderDoubt]  Reads on from "the column has".
 *
 * @typedef {object} Order
 * @property {string[]} cells  The known ones, from the least.
 * @property {number[]} ties  Where one is equal to the one before.
 *
 * @typedef {object} Table
 * @property {Column[]} columns  That the page has. The first is `_row`.
 * @property {number} width  How many the table has.
 * @property {boolean} isAltered
 * @property {{place: number, rows: Cell[][]}[]} stretches  Of rows that are neighbours.
 *
 * @typedef {{count: number, columns: Column[], rows: string[][]}} Note  A file under meta/.
 * @typedef {"failed" | "fixed" | "dropped" | "blanked"} NoteKind
 *
 * @typedef {object} Links  Stretches of them, in each of which both numbers count on by one.
 * @property {number} input  Where in `steps` the rows that they come from are.
 * @property {boolean} isSameRow
 * @property {string[]} from
 * @property {string[]} to
 * @property {number[]} count
 *
 * @typedef {{text: string, number?: string, at?: number}} Piece
 *     Text of a message. If the row that gave it can be had: its `_row`, and the text's place.
 *
 * @typedef {object} Message
 * @property {string} label
 * @property {Piece[]} pieces
 * @property {string} [expect]
 * @property {string[]} guesses  The likeliest fillings of its gaps.
 * @property {boolean} isUnexpected
 * @property {boolean} isCut
 *
 * @typedef {object} Doubt
 * @property {number} index  Among all that its step has said.
 * @property {string} [id]
 * @property {string} message
 * @property {string} [remedy]
 * @property {string} [number]  Of the first row that it is about, in the table that the step read.
 * @property {string} [column]
 * @property {string} [cell]  The start of that cell.
 * @property {string[]} ways  To settle it, for a page that is served.
 *
 * @typedef {{y: number, x: number, region: string, isGiven: boolean}} Square
 *
 * @typedef {object} Picture
 * @property {string} name
 * @property {number[]} columns  To draw from; past the end for one that the page lacks.
 * @property {Square[]} squares  What the stage noted of its grid.
 * @property {{label: string, name: string, x: number, y: number}[]} [tiles]  Corners in tenths.
 * @property {{tile: number, number: string}[]} [hits]  Tiles count from 1.
 *
 * @typedef {object} StepData
 * @property {number} number
 * @property {string} id
 * @property {string} stage
 * @property {string} options  JSON, unless it was cut short.
 * @property {Picture} [picture]
 * @property {string} [source]
 * @property {string} [from]  The step that it read, if that is not the one before.
 * @property {string} [dropRule]
 * @property {string} [svg]
 * @property {boolean} lacksSvg
 * @property {boolean} isEdited
 * @property {number} rowCount
 * @property {number} [input]  Where in `steps` the table that it read was saved.
 * @property {string[]} warnings
 * @property {number} warningCount
 * @property {Doubt[]} doubts
 * @property {number} doubtCount
 * @property {Message[]} messages
 * @property {number} messageCount
 * @property {Piece[][]} [letters]  By message: what the rows of a sample gave, however far along.
 * @property {Table} [table]
 * @property {Links[]} [links]
 * @property {Note} [dropped]
 * @property {Note} [blanked]
 * @property {Note} [failed]
 * @property {Note} [fixed]
 *
 * @typedef {Partial<StepData> & {index: number}} Part  More rows, and what is known of them.
 *
 * @typedef {object} RunData
 * @property {string} name
 * @property {string} folder
 * @property {"complete" | "unexpected" | "failed"} status
 * @property {string} [started]
 * @property {string} [version]
 * @property {string} [after]
 * @property {string} [until]
 * @property {Doubt[]} doubts  Those that are about no one step.
 * @property {string} [failedStep]
 * @property {string} [failure]
 * @property {string} [failureDetail]
 * @property {string} [failureHint]
 * @property {{index: number, number: string, column?: string}} [badCell]
 * @property {{rows: number, columns: number, bytes: number, isThinned: boolean}} [sample]
 * @property {Order[]} orders
 * @property {number} stepCount
 * @property {StepData[]} steps
 * @property {Omit<Diff, "orders">} [diff]
 */

/**
 * What differs from another run.
 * @typedef {object} RowDiff
 * @property {string} change
 * @property {string} number
 * @property {number} [oldPlace]  These two are there if it moved.
 * @property {number} [newPlace]
 * @property {(string | {now: string, was: string})[]} cells
 *
 * @typedef {object} TableDiff
 * @property {(Column & {change: string})[]} columns
 * @property {number} width
 * @property {RowDiff[]} rows
 * @property {number} count
 *
 * @typedef {object} MessageDiff
 * @property {string} label
 * @property {string[]} before  Stretches that are alike and that differ, by turns.
 * @property {string[]} after
 * @property {boolean} isCut
 * @property {number} [index]  Among the step's messages.
 *
 * @typedef {object} StepDiff
 * @property {string} id
 * @property {number} [index]  Where it is in `steps`.
 * @property {string} cause
 * @property {string} [oldOptions]
 * @property {{count: number, noun: string, change: string}[]} counts
 * @property {MessageDiff[]} messages
 * @property {number} messageCount
 * @property {TableDiff} [table]
 *
 * @typedef {{name: string, folder: string, steps: StepDiff[], count: number, orders: Order[]}} Diff
 */

export {};
