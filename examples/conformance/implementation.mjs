// All five conformance suites in plain JavaScript. Copy it, and swap in your own functions.
//
//     limitcheck conform -- node implementation.mjs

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

let observe, lesson;

function resume(answer) {
  const { done, value } = lesson.next(answer);
  return done ? { pattern: value } : { query: value };
}

function reply(request) {
  switch (request.op) {
    case "hello":
      return {
        protocol: 1,
        suites: ["dimension", "closure", "generator", "subsequence", "sq-learner"],
      };
    case "dimension":
      return { value: dimension(readClass(request.class), request.noise) };
    case "closure":
      return { closure: closure(readClass(request.class), request.sample, request.noise) };
    case "start":
      observe = generator(readClass(request.class));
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
    default:
      return { error: `unknown op ${request.op}` };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(reply(JSON.parse(line))));
}
