// The types of the page's scripts. `npm run types` generates the API's from openapi.yaml, and then
// checks the scripts against both.

type Api = import("../../build/api").components["schemas"];
type Move = Api["Move"];
type Position = Api["Position"];
type Rules = Api["Rules"];
type Verdict = Api["Verdict"];
type Hint = Api["Hint"];
type HintOption = Api["Option"];
type Simulation = Api["Simulation"];
type PositionRequest = Api["PositionRequest"];

/** The request and the result of each kind of job that the page runs. */
interface Jobs {
  "klondike/solve": [Api["SolveRequest"], Api["Solution"]];
  "klondike/hint": [Api["HintRequest"], Hint];
  "klondike/odds": [Api["OddsRequest"], Api["Odds"]];
  "klondike/review": [Api["ReviewRequest"], Api["Review"]];
  "klondike/deals": [Api["DealsRequest"], Api["GradedDeals"]];
  "beggar/simulate": [Api["SimulateRequest"], Simulation];
  "beggar/survey": [Api["SurveyRequest"], Api["Survey"]];
}

/** All that the page knows. Its values are replaced, and never changed in place. */
interface State {
  page: GameName | null;
  /** Whether the game in the address is still being fetched. */
  isOpening: boolean;
  addressError: Failure | null;
  /** The last address of each game, and which of them was on show. */
  addresses: { last?: GameName; klondike?: string; beggar?: string };
  dialog: DialogName | null;
  /** Set while the player is asked for an API key, which can happen over another dialog. */
  keyPrompt: { wasRefused: boolean } | null;
  notice: { text: string } | null;
  toolTask: Task | null;
  guideTask: Task | null;
  dialogTask: Task | null;
  deckTask: Task | null;
  trainTask: Task | null;

  // Preferences.
  theme: string | null;
  usualRules: Rules | null;
  usualPreset: string | null;
  isVerdictHidden: boolean;
  isFair: boolean;
  isForScore: boolean;
  goal: Api["Goal"];

  // The game of Klondike on the table.
  line: Line;
  /** How many of the line's moves have been made. */
  at: number;
  /** How far along the line the player has been. Any further moves were laid ahead by Solve. */
  played: number;
  /** The address under which this game was last saved. */
  savedAs: string | null;
  /** The legal moves of the card that has been picked up. */
  held: LegalMove[];
  isAutoplaying: boolean;
  /** The notation of a move that turns up an unseen card, until it has been played. */
  pendingMove: string | null;
  /** That move, while the player is asked for its cards. */
  naming: LegalMove | null;
  remark: Remark | null;
  /** What the last change of rules or cards did, and the address of the game before it. */
  revision: { news: string; before: string } | null;

  // What is known and advised about that game. Positions are keyed by their one-line form.
  verdicts: ReadonlyMap<string, Verdict>;
  odds: ReadonlyMap<string, Api["Odds"]>;
  search: Search;
  advice: Advice | null;
  shownHint: ShownHint | null;
  /** The lines that Solve laid out and that the player had reviewed. */
  solvedLine: Line | null;
  reviewedLine: Line | null;
  isGuided: boolean;
  plan: Plan | null;
  instruction: Instruction | null;
  isPlayingInstruction: boolean;

  // Entering a game, or changing it.
  newGame: NewGame;
  newRules: RulesChoice;
  draft: Draft;
  earlierDrafts: Draft[];
  changedRules: RulesChoice;
  wrongCard: string | null;
  /** A change that would drop moves, until the player agrees to it. */
  proposal: Proposal | null;
  /** The rank that has been picked, until its suit is, and why the last typed card was refused. */
  picking: { rank?: string; objection?: string };

  // Beggar-My-Neighbour.
  deckForm: DeckForm;
  /** The answers to the form as it stands: the whole game, and the game until the train comes. */
  simulation: Simulation | null;
  untilTrain: Simulation | null;
  /** The lengths of random games, for each pack. */
  lengths: Record<string, Api["Bin"][]>;
}

type GameName = "klondike" | "beggar";
type DialogName = "dealer" | "rules" | "naming" | "correction" | "confirmation";
type TaskName = Extract<keyof State, `${string}Task`>;
type Child = Node | string | number | false | null | undefined | Child[];
type Point = { x: number; y: number };

interface Action {
  label: string;
  run: () => unknown;
}

/** An error as the player is told it. `field` and `code` are the API's. */
interface Failure {
  message: string;
  field?: string | null;
  code?: Api["Fault"]["code"];
  retry?: () => unknown;
}

/** Work that is slow enough to show its progress, or that has failed. */
interface Task {
  progress?: string;
  failure?: Failure;
}

interface JobOptions<Result = unknown> {
  signal?: AbortSignal;
  onProgress?: (job: { status: Api["Status"]; progress: Result | null }) => void;
}

/** A deal and a series of moves from it. */
interface Line {
  /** Such as `kpat:7`, if the deal has a number. */
  name: string | null;
  rules: Rules;
  /** The preset that the player chose or the deal's program implies, if the rules are its. */
  preset: string | null;
  moves: Move[];
  /** The position before any move and after each, in the one-line form. */
  texts: string[];
  warnings: Api["InputWarning"][];
}

/** It has the position `after` it or, if it turns up an unseen card, the place of that card. */
interface LegalMove extends Move {
  after: string | null;
  unseen: Api["Place"] | null;
}

/** What the browser keeps of a game, beside what its address holds. */
interface SavedGame extends Pick<State, "played" | "isGuided" | "pendingMove" | "revision"> {
  address: string;
  title: string;
  preset: string | null;
  /** Whether the player has put nothing into it. */
  isUntouched: boolean;
}

interface Remark {
  text: string;
  isError?: boolean;
  action?: Action | null;
}

/** The badge's search for a verdict. Without a `status`, it has only just begun. */
interface Search {
  status?: "slow" | "stuck" | "undecided" | "failed";
  message?: string;
  isThorough?: boolean;
}

interface Mark {
  move: Move;
  tone: "good" | "bad";
}

interface Advice {
  title: string;
  text?: string;
  aside?: string | null;
  action?: Action | null;
  /** Whether the action is a mistake. */
  isBad?: boolean;
  marks?: Mark[];
  /** The cards that lose the game, a stuck one first. They are turned up and marked. */
  blamed?: string[];
}

/** `choice` is the hint or one of its options, and `steps` are what is left of it after `at`. */
interface ShownHint {
  hint: Hint;
  choice: Hint | HintOption;
  steps: Move[];
  at: number;
  text: string;
}

/** The guide's `hint` for a `question` after the moves `asked`, and its `route` from the start. */
interface Plan {
  question: string;
  asked: Move[];
  route: Move[];
  hint: Hint;
}

interface Instruction extends Advice {
  rows?: { number: number; text: string }[];
}

interface NewGame {
  source: "deal" | "number" | "text" | "table";
  difficulty: Api["Difficulty"] | "";
  program: Api["Source"];
  number: string;
  pasted: string;
  moves: string;
  /** Whether the server has said that the pasted game needs its pass. */
  needsPass: boolean;
}

/** What the player has chosen in a rules form. `options` are rules that were set one by one. */
interface RulesChoice {
  draw?: number;
  preset?: string;
  options?: Rules;
  pass?: number;
}

type NamedRules = Pick<Line, "rules" | "preset">;

/** A real table as it is being entered. */
interface Draft {
  isMidGame: boolean;
  /** `t1` to `t7` are face up and `d1` to `d7` face down. `waste` and `stock` begin at the top. */
  piles: Record<string, string[]>;
  foundations: Position["foundations"];
  /** The size of the stock or of the waste. The other's follows from it. */
  counted: { pile: string; size: number } | null;
  /** Where the next card goes. */
  cursor: { pile: string; index: number };
}

interface Proposal {
  line: Line;
  /** Sentences on what changes, and on what that costs. */
  news: string;
  cost: string;
  pendingMove: string | null;
}

/** The form as it was typed. */
interface DeckForm {
  deck: string;
  pack: Api["Pack"];
  split: Api["Split"];
  pace: string;
  train: string;
  /** Whether to play the deck even if it looks like a slip. */
  isAsWritten: boolean;
}

/** A card's place on the table, in card widths. `key` follows the card from move to move. */
interface Spot extends Point {
  card: string;
  key: string;
  isUp: boolean;
  isFree?: boolean;
  isFanned?: boolean;
}

interface LaidPile extends Point {
  name: string;
  cards: Spot[];
}

interface Layout {
  piles: LaidPile[];
  width: number;
  height: number;
}
