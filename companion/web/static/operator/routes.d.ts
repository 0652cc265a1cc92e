// What the adults' pages read from the store: operator_routes.py. Only the type check reads this file.

export interface Pupil {
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  puzzles: number;
  solved: number;
  level: number;
  strength: number;
  last_played: string;
  practise: string;
  strategies: Record<string, { pulls: number; mean: number }>;
}

export interface Effect {
  effect: number | null;
  low: number | null;
  high: number | null;
  verdict: "helps" | "harms" | "unclear" | "too_little" | "no_controls";
  given: number;
  controls: number;
  controls_from: "withheld" | "neutral" | null;
  text: string;
}

export interface Effects {
  effects: Record<string, Effect>;
  advice: string;
}

export interface GamePoint {
  date: string;
  result: "won" | "drawn" | "lost" | "unfinished";
  level: number;
  lost: string[];
}

export interface Records {
  "/api/class": Pupil[];
  "/api/effects": Effects & { children: Record<string, Record<string, Effect>> };
  "/api/child": Pupil & Effects;
  "/api/progress": { child: Pupil; games: GamePoint[]; ratings: { date: string; rating: number }[]; first_rating: number; solved_at_once: number };
}
