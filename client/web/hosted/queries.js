// Every Firestore query of the hosted site. tests/queries.test.js checks that each has its index.

import { collection, limit, orderBy, query, where } from "firebase/firestore";

const hasMember = (uid) => where("members", "array-contains", uid);
const isUnfinished = () => where("status", "in", ["lobby", "playing"]);

// By the name that Python uses: the collection, then the filters.
export const LISTS = {
  tables: (uid) => ["tables", hasMember(uid)],
  open_tables: (uid) => ["tables", hasMember(uid), isUnfinished()],
  clubs: (uid) => ["clubs", hasMember(uid)],
  listings: () => ["listings"],
};

export function listQuery(database, name, uid, count) {
  const [path, ...filters] = LISTS[name](uid);
  return query(collection(database, path), ...filters, orderBy("updated_at", "desc"), limit(count));
}
