// Gives a script a console's semantics: top-level await and return, declarations that last and may
// be repeated, and the last statement's value. It works on the syntax tree, and leaves names alone.

import { parse } from "acorn";
import { recursive } from "acorn-walk";

/** @param {string} source */
function tryParse(source) {
  try {
    return parse(source, {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowHashBang: false,
    });
  } catch {
    return null;
  }
}

/** The names that a binding pattern declares. @param {any} pattern @returns {string[]} */
function namesOf(pattern) {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((/** @type {any} */ each) => namesOf(each.value ?? each));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesOf);
    case "AssignmentPattern":
      return namesOf(pattern.left);
    case "RestElement":
      return namesOf(pattern.argument);
    default:
      return [];
  }
}

/** What a program does outside its functions. @param {import("acorn").Program} program */
function survey(program) {
  const found = {
    lexical: /** @type {string[]} */ ([]),
    hoisted: /** @type {string[]} */ ([]),
    statements: /** @type {import("acorn").ExpressionStatement[]} */ ([]),
    awaits: false,
    returns: false,
  };
  for (const node of program.body) {
    if (node.type === "ClassDeclaration") found.lexical.push(node.id.name);
    // Only a plain function is hoisted out of a block (ECMA-262, B.3.2).
    if (node.type === "FunctionDeclaration")
      (node.async || node.generator ? found.lexical : found.hoisted).push(node.id.name);
    if (node.type === "VariableDeclaration" && node.kind !== "var")
      found.lexical.push(...node.declarations.flatMap((each) => namesOf(each.id)));
  }
  recursive(program, null, {
    Function() {},
    StaticBlock() {},
    VariableDeclaration(node, _, visit) {
      if (node.kind === "var") found.hoisted.push(...node.declarations.flatMap((each) => namesOf(each.id)));
      for (const each of node.declarations) visit(each, null);
    },
    ExpressionStatement(node, _, visit) {
      if (!node.directive) found.statements.push(node);
      visit(node.expression, null);
    },
    AwaitExpression() {
      found.awaits = true;
    },
    ForOfStatement(node, _, visit) {
      found.awaits ||= node.await;
      for (const part of [node.left, node.right, node.body]) visit(part, null);
    },
    ReturnStatement(node, _, visit) {
      found.returns = true;
      if (node.argument) visit(node.argument, null);
    },
  });
  return found;
}

/** A statement that lets later scripts reach these variables. @param {string[]} names @param {string} entry */
const remembering = (names, entry) =>
  `${entry}.remember({${[...new Set(names)].map((name) => `get ${name}() { return ${name}; }, set ${name}(${entry}) { ${name} = ${entry}; }`).join()}});`;

/**
 * The code to run for a script, and the names that it declares as the page's globals.
 * A script that does not parse comes back as it is, for the engine to name the mistake.
 * @param {string} given @param {string} entry the constant that has `scope` and `remember`
 * @returns {{code: string, globals: string[]}}
 */
export function transform(given, entry) {
  const literal = `(${given}\n)`;
  const source =
    given.trimStart().startsWith("{") && given.trimEnd().endsWith("}") && tryParse(literal) ? literal : given;
  const program = tryParse(source);
  if (!program) return { code: source, globals: [] };
  const { lexical, hoisted, statements, awaits, returns } = survey(program);
  const strict = program.body.some(
    (node) => node.type === "ExpressionStatement" && node.directive === "use strict",
  );
  // A block has a value of its own, by the language's rules.
  if (!awaits && !returns && !strict)
    return {
      code: `with (${entry}.scope) { ${remembering(lexical, entry)} void 0; ${source}\n}`,
      globals: hoisted,
    };

  const value = `${entry}_value`;
  let body = source;
  for (const { start, end, expression } of statements.reverse())
    body = `${body.slice(0, start)}${value} = (${body.slice(expression.start, expression.end)});${body.slice(end)}`;
  const head = `${strict ? '"use strict"; ' : ""}let ${value}; ${remembering([...lexical, ...hoisted], entry)}`;
  return {
    code: `with (${entry}.scope) (${awaits ? "async " : ""}() => { ${head} ${body}\n;return ${value}; })()`,
    globals: [],
  };
}
