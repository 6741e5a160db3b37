import assert from "node:assert/strict";
import { test } from "node:test";

import { describeRegion } from "../common/region.js";

test("the clock and the order of day and month follow the region, not only the language", () => {
  const habits = (locale) => {
    const { has_12_hours, is_month_first } = describeRegion(locale);
    return [has_12_hours, is_month_first];
  };
  assert.deepEqual(habits("en-US"), [true, true]);
  assert.deepEqual(habits("en-AU"), [true, false]);
  assert.deepEqual(habits("en-GB"), [false, false]);
  assert.deepEqual(habits("pt-BR"), [false, false]);
});
