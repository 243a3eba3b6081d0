import { hash } from "node:crypto";
import { html, raw } from "hono/html";
import { API_SUMMARY, answersRepeats, needsBody } from "../openapi";
import { PROBLEMS } from "../problems";
import { BASE_PATH, FileBody, type Route } from "../route";
import { ROUTES } from "../routes";
import { Problem } from "../schemas";
import { fieldList, type Markup, prose } from "./fields";
import { STYLES } from "./styles";

const LEAST_KEY = {
  read: "any shop key",
  orders: "an orders key or a read-write key",
  write: "a read-write key",
  platform: "a platform key",
};

/** The page has no script and loads nothing, so its policy allows its own style sheet and no more. */
export const REFERENCE_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `default-src 'none'; style-src 'sha256-${hash("sha256", STYLES, "base64")}'; img-src data:; base-uri 'none'; frame-ancestors 'none'`,
  "x-content-type-options": "nosniff",
};

const EXAMPLE_IDS: Record<string, string> = { skus: "MUG-BLUE", orders: "order-1001", sales: "spring" };

export function referencePage(publicUrl: string): string {
  const groups = Object.entries(ROUTES);
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>API reference · Stockade</title>
  <link rel="icon" href="data:,">
  <style>${raw(STYLES)}</style>
</head>
<body>
  <nav aria-label="Calls">
    <a href="/"><strong>Stockade</strong></a>
    <a href="#start">Getting started</a>
    <a href="#errors">Errors</a>
    ${groups.map(([heading, routes]) => html`<p>${heading}</p>${routes.map(navLink)}`)}
  </nav>
  <main>
    <h1 id="start">API reference</h1>
    <div class="columns">
      <div>
        <p>${API_SUMMARY}</p>
        <p>${prose("Make a key in the dashboard, under API keys, and send it as `Authorization: Bearer KEY`. It sees only its own shop. Percent-encode ids and SKU codes in paths.")}</p>
        <p>To generate a client, use the <a href="${BASE_PATH}/openapi.json">OpenAPI 3.1 document</a>.</p>
      </div>
      <div><p class="choice">The examples assume</p><pre>STOCKADE=${publicUrl}${BASE_PATH}\nKEY=stk_…</pre></div>
    </div>
    ${groups.map(([heading, routes]) => html`<h2>${heading}</h2>${routes.map(callSection)}`)}
    ${errorsSection()}
  </main>
</body>
</html>`.toString();
}

function method(route: Route): Markup {
  return html`<span class="method ${route.method}">${route.method}</span>`;
}

function navLink(route: Route): Markup {
  return html`<a href="#${route.name}">${method(route)}${route.summary}</a>`;
}

function callSection(route: Route): Markup {
  const { params, query, body, answer, refusals } = route;
  const key = LEAST_KEY[route.useCase.key];
  return html`<section id="${route.name}">
    <h3>${route.summary}</h3>
    <div>${method(route)} <code>${BASE_PATH}${route.path}</code> <span class="type">with ${key}</span></div>
    <div class="columns">
      <div>
        <p>${prose(route.description)}</p>
        ${params && html`<h4>Path</h4>${fieldList(params, "sent")}`}
        ${query && html`<h4>Query</h4>${fieldList(query, "sent")}`}
        ${body && html`<h4>Body${!needsBody(body) && " (optional)"}</h4>`}
        ${body && (body === FileBody ? html`<p>The file's bytes.</p>` : fieldList(body, "sent"))}
      </div>
      <div>
        <h4>Example</h4>
        <pre>${curlOf(route)}</pre>
        <h4>Answer: ${route.status}${answersRepeats(route) && ", or 200 if repeated"}</h4>
        ${answer && html`<details><summary>Fields</summary>${fieldList(answer, "received")}</details>`}
        ${refusals.length > 0 && html`<h4>Refusals</h4>`}
        <div class="codes">${refusals.map((code) => html`<a href="#${code}"><code>${code}</code></a>`)}</div>
      </div>
    </div>
  </section>`;
}

function curlOf(route: Route): string {
  const path = route.path.replace(/(\w+)\/{\w+}/, (_, things: string) => `${things}/${EXAMPLE_IDS[things] ?? "ID"}`);
  const lines = [
    `curl ${route.method === "GET" ? "" : `-X ${route.method} `}"$STOCKADE${path}"`,
    '-H "Authorization: Bearer $KEY"',
  ];
  if (route.body === FileBody) lines.push("--data-binary @stock.csv");
  else if (route.example) lines.push(`-d '${JSON.stringify(route.example, null, 2)}'`);
  return lines.join(" \\\n  ");
}

function errorsSection(): Markup {
  const rows = Object.entries(PROBLEMS).map(
    ([code, { status, title }]) =>
      html`<tr id="${code}"><td>${status}</td><td><code>${code}</code></td><td>${title}</td></tr>`,
  );
  return html`<h2 id="errors">Errors</h2>
    <p>${prose("A refusal is `application/problem+json` (RFC 9457), and moves nothing. Only after `unavailable` is the outcome unknown: wait for `Retry-After` seconds and repeat the request.")}</p>
    <div class="columns">
      <div><table><thead><tr><th>Status</th><th>Code</th><th>Meaning</th></tr></thead><tbody>${rows}</tbody></table></div>
      <div>${fieldList(Problem, "received")}</div>
    </div>`;
}
