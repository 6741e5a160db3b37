import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { initializeApp } from "firebase/app";
import { getFirestore } from "firebase/firestore";

import { listQuery, LISTS } from "../hosted/queries.js";

const config = JSON.parse(readFileSync(new URL("../../../firestore.indexes.json", import.meta.url)));

// The fields of the index that the query needs, in the form of firestore.indexes.json.
function indexFields({ filters, explicitOrderBy }) {
  const filtered = filters.map(({ field, op }) => ({
    fieldPath: field.canonicalString(),
    ...(op === "array-contains" ? { arrayConfig: "CONTAINS" } : { order: "ASCENDING" }),
  }));
  const ordered = explicitOrderBy.map(({ field, dir }) => ({
    fieldPath: field.canonicalString(),
    order: dir === "desc" ? "DESCENDING" : "ASCENDING",
  }));
  return [...filtered, ...ordered];
}

const database = getFirestore(initializeApp({ projectId: "demo-boteco" }));

// The emulator enforces no index, so each query is built and inspected. None is sent.
for (const name of Object.keys(LISTS)) {
  test(`the list of ${name} has its index`, () => {
    const query = listQuery(database, name, "Ana", 1)._query;
    const inCollection = (each) => each.collectionGroup === query.path.canonicalString();
    const fields = indexFields(query);
    if (fields.length === 1) {
      // Firestore indexes each single field by itself, unless that is overridden.
      assert.deepEqual(config.fieldOverrides.filter(inCollection), []);
    } else {
      const indexes = config.indexes.filter((each) => inCollection(each) && each.queryScope === "COLLECTION");
      assert.ok(
        indexes.some((index) => isDeepStrictEqual(index.fields, fields)),
        `firestore.indexes.json lacks ${JSON.stringify(fields)}`,
      );
    }
  });
}
