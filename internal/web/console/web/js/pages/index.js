import { apiPage } from "./api/page.js";
import { editorPage } from "./formulas/editor.js";
import { formulasPage } from "./formulas/page.js";
import { importPages } from "./imports/page.js";
import { operationsPages } from "./operations/page.js";
import { productPage } from "./product/page.js";
import { groupsPage } from "./rankings/groups.js";
import { rankingsPage } from "./rankings/page.js";
import { trendingPage } from "./rankings/trending.js";
import { asidePage } from "./sources/aside.js";
import { sourcesPage } from "./sources/page.js";
import { statusesPage } from "./sources/statuses.js";
import { shelfEditorPage } from "./shelves/editor.js";
import { shelvesPage } from "./shelves/page.js";
import { shelfResultsPage } from "./shelves/results.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {View} from "../types.js" */
/** @typedef {Record<string, (view: View) => Promise<Child>>} Pages By path. */

/** @type {Pages} */
const forAll = { "/rankings": rankingsPage, "/rankings/trending": trendingPage, "/rankings/groups": groupsPage, "/product": productPage, "/api": apiPage };

/** @type {Pages} */
const forAdmins = {
  "/shelves": shelvesPage,
  "/shelves/edit": shelfEditorPage,
  "/shelves/results": shelfResultsPage,
  "/formulas": formulasPage,
  "/formulas/edit": editorPage,
  "/sources": sourcesPage,
  "/sources/aside": asidePage,
  "/sources/statuses": statusesPage,
  ...importPages,
  ...operationsPages,
};

/**
 * @param {string} path
 * @param {View} view
 */
export async function pageAt(path, view) {
  if (Object.hasOwn(forAll, path)) return forAll[path](view);
  if (!Object.hasOwn(forAdmins, path)) throw new Error("There is no page at this address.");
  if (!view.may("ADMIN")) throw new Error("This page needs an admin key.");
  return forAdmins[path](view);
}
