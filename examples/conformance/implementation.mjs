// Every suite of the protocol in plain JavaScript. Copy it, and swap in your own functions.
//
//     limitcheck conform -- node implementation.mjs
//     limitcheck attack rows-and-columns --threshold '2n + 2' -- node implementation.mjs

import { createInterface } from "node:readline";

const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** A class as membership tests, with a threshold and a period that suit all of it. */
function readClass(sets) {
  const members = sets.map(({ threshold, below, modulus, residues }) => {
    const [early, late] = [new Set(below), new Set(residues)];
    return (x) => (x < threshold ? early.has(x) : late.has(x % modulus));
  });
  const threshold = Math.max(...sets.map((h) => h.threshold));
  const period = sets.reduce((p, h) => (p * h.modulus) / gcd(p, h.modulus), 1);
  return { members, early: range(0, threshold), late: range(threshold, threshold + period) };
}

const shared = (family, points) => points.filter((x) => family.every((h) => h(x)));
const misses = (h, points) => [...points].filter((x) => !h(x)).length;

/** The largest |∩V| + n·|V| over the minimal subfamilies V with a finite intersection. */
function dimension({ members, early, late }, noise) {
  const finite = (family) => shared(family, late).length === 0;
  let best = 0;
  for (let mask = 1; mask < 1 << members.length; mask++) {
    const family = members.filter((_, i) => (mask >> i) & 1);
    if (finite(family) && !family.some((h) => finite(family.filter((g) => g !== h)))) {
      best = Math.max(best, shared(family, early).length + noise * family.length);
    }
  }
  return best;
}

function closure({ members, early, late }, sample, noise) {
  const consistent = members.filter((h) => misses(h, new Set(sample)) <= noise);
  if (consistent.length === 0) return "bottom";
  return shared(consistent, late).length ? "inf" : shared(consistent, early);
}

/**
 * Sort the hypotheses by their misses, and intersect for as long as that stays infinite.
 * Every version space is a prefix of that order, so this needs neither the noise nor NC_n.
 */
function generator({ members, late }) {
  const seen = new Set();
  const scores = members.map((h) => ({ h, misses: 0 }));
  return (example) => {
    if (!seen.has(example)) scores.forEach((score) => (score.misses += !score.h(example)));
    seen.add(example);
    let points = late;
    for (const { h } of scores.sort((a, b) => a.misses - b.misses)) {
      if (!points.some(h)) break;
      points = points.filter(h);
    }
    let output = points[0];
    while (seen.has(output)) output += late.length;
    return output;
  };
}

/** For `attack`, on the rows and columns of the grid: play on the line with most examples. */
function majority() {
  const [seen, votes] = [new Set(), new Map()];
  let best = { count: 0 };
  return (example) => {
    // Integers from 2^53 on come as decimal strings, and may be sent back as they came.
    for (const [axis, at] of seen.has(`${example}`) ? [] : example.entries()) {
      const count = (votes.get(`${axis} ${at}`) ?? 0) + 1;
      votes.set(`${axis} ${at}`, count);
      if (count > best.count) best = { axis, at, count };
    }
    seen.add(`${example}`);
    for (let k = 0; ; k++) {
      const point = best.axis === 0 ? [best.at, k] : [k, best.at];
      if (!seen.has(`${point}`)) return point;
    }
  };
}

function match(pattern, string) {
  const letters = [...string]; // code points, not UTF-16 units
  let index = 0;
  for (const element of pattern) {
    while (index < letters.length && !element.includes(letters[index])) index++;
    if (index++ === letters.length) return null;
  }
  return index;
}

// Exact rationals, as [numerator, denominator] with a positive denominator.
const rational = (text) => text.split("/").map(BigInt);
const plus = ([a, b], [c, d]) => [a * d + c * b, b * d];
const over = ([a, b], divisor) => [a, b * BigInt(divisor)];
const less = ([a, b], [c, d]) => a * d < c * b;

/** Theorem 1's learner, repaired. It yields each query, and is sent the answer. */
function* learner(alphabet, length, epsilon, tolerance) {
  const rare = over(epsilon, 2 * alphabet.length * length);
  let common = "";
  for (const letter of alphabet) {
    const answer = yield { event: [{ fact: "letter", position: 1, letter }] };
    if (less(rare, plus(answer, tolerance))) common += letter;
  }
  const positiveGiven = (...facts) => ({
    event: [{ fact: "positive" }],
    given: [...facts, { fact: "only", letters: common }],
  });
  if (!less(over(epsilon, 2), plus(yield positiveGiven(), tolerance))) return null;
  const pattern = [];
  while (pattern.length < length) {
    const positive = yield positiveGiven({ fact: "contains", pattern });
    if (!less(plus(positive, over(epsilon, 2)), plus([1n, 1n], tolerance))) break;
    const scores = [];
    for (const letter of common) {
      scores.push(yield positiveGiven({ fact: "follows", pattern, letter }));
    }
    const gap = plus(tolerance, tolerance);
    const upper = (_, i) => !scores.some((other) => less(plus(scores[i], gap), other));
    pattern.push([...common].filter(upper).join(""));
  }
  return pattern;
}

/**
 * Kleinberg and Mullainathan's method. Without noise a miss rules a hypothesis out, and with noise
 * it moves it one place back. Each round yields its questions, and returns its output.
 */
function limitGenerator(noisy) {
  const [seen, missed, blocks] = [new Set(), [], new Map()];
  function* holds(hypothesis, x) {
    const start = x - (x % 128); // ask about 128 points at a time, and never twice
    const key = `${hypothesis} ${start}`;
    if (!blocks.has(key)) blocks.set(key, yield { hypothesis, points: range(start, start + 128) });
    return blocks.get(key)[x - start];
  }
  const place = (i) => (noisy || missed[i].size === 0 ? i + missed[i].size : Infinity);
  return function* (example) {
    seen.add(example);
    const round = missed.push(new Set());
    for (let i = 0; i < round; i++) {
      for (const x of i === round - 1 ? seen : [example]) {
        if (place(i) < Infinity && !(yield* holds(i, x))) missed[i].add(x);
      }
    }
    const live = range(0, round).filter((i) => place(i) < round);
    live.sort((i, j) => place(i) - place(j));
    // Play from the last hypothesis whose new points lie, so far, in all those before it.
    let critical = range(0, live.length);
    const least = [];
    for (let x = 0; live.length; x++) {
      if (seen.has(x)) continue;
      const inside = [];
      for (const i of live.slice(0, critical.at(-1) + 1)) inside.push(yield* holds(i, x));
      const unbroken = [...inside, false].indexOf(false);
      critical = critical.filter((k) => k < unbroken || !inside[k]);
      while (least.length < unbroken) least.push(x);
      if (critical.at(-1) < least.length) return least[critical.at(-1)];
    }
    return 0;
  };
}

let observe, lesson, turn;

function proceed(values) {
  const { done, value } = turn.next(values);
  return done ? { output: value } : { ask: value };
}

function resume(answer) {
  const { done, value } = lesson.next(answer);
  return done ? { pattern: value } : { query: value };
}

function reply(request) {
  switch (request.op) {
    case "hello": {
      const suites = "dimension closure generator subsequence sq-learner limit noisy-limit attack";
      return { protocol: 1, suites: suites.split(" ") };
    }
    case "dimension":
      return { value: dimension(readClass(request.class), request.noise) };
    case "closure":
      return { closure: closure(readClass(request.class), request.sample, request.noise) };
    case "start":
      observe = request.class ? generator(readClass(request.class)) : majority();
      return {};
    case "observe":
      return { output: observe(request.example) };
    case "match":
      return { index: match(request.pattern, request.string) };
    case "learn": {
      const { alphabet, length, epsilon, tolerance } = request;
      lesson = learner(alphabet, length, rational(epsilon), rational(tolerance));
      return resume();
    }
    case "answer":
      return resume(request.value && rational(request.value));
    case "begin":
      observe = limitGenerator(request.noisy);
      return {};
    case "show":
      turn = observe(request.example);
      return proceed();
    case "members":
      return proceed(request.values);
    default:
      return { error: `unknown op ${request.op}` };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(reply(JSON.parse(line))));
}
