import { html } from "hono/html";
import type { z } from "zod";
import { type JsonSchema, jsonSchemaOf } from "../openapi";

export type Markup = ReturnType<typeof html>;

/** Text in which backticks mark code, as they do in the OpenAPI document. */
export function prose(text: string): Markup {
  return html`${text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

/** An object's fields as a nested list. Only what a caller sends says which of them are required. */
export function fieldList(schema: z.ZodType, direction: "sent" | "received"): Markup {
  const root = jsonSchemaOf(schema);
  const resolve = (node: JsonSchema): JsonSchema => root.$defs?.[node.$ref?.split("/").at(-1) ?? ""] ?? node;

  function children(unresolved: JsonSchema): Markup | undefined {
    const node = resolve(unresolved);
    if (node.items) return children(node.items as JsonSchema);
    const choices = node.anyOf?.flatMap((choice) => children(choice) ?? []) ?? [];
    if (choices.length === 1) return choices[0];
    if (choices.length > 1) {
      return html`${choices.map((choice, index) => html`<p class="choice">${index ? "or" : "either"}</p>${choice}`)}`;
    }
    if (!node.properties) return undefined;
    const fields = Object.entries(node.properties as Record<string, JsonSchema>).map(([name, field]) => {
      const required = direction === "sent" && node.required?.includes(name);
      return html`<li>
        <code class="name">${name}</code> <span class="type">${typeOf(resolve(field))}</span>
        ${required && html`<span class="required">required</span>`}
        ${field.description && html`<p>${prose(field.description)}</p>`} ${children(field)}
      </li>`;
    });
    return html`<ul class="fields">${fields}</ul>`;
  }
  return html`${children(root)}`;
}

function typeOf(node: JsonSchema): string {
  if (node.anyOf) return node.anyOf.map(typeOf).join(", or ");
  const notes = [
    node.enum?.join(" | ") ?? (node.format === "date-time" ? "ISO 8601 time" : [node.type].flat().join(", or ")),
    node.maximum && `${node.minimum?.toLocaleString("en")} to ${node.maximum.toLocaleString("en")}`,
    node.maxLength && `up to ${node.maxLength} characters`,
    node.maxItems && `up to ${node.maxItems.toLocaleString("en")} entries`,
    node.default !== undefined && `default ${node.default}`,
  ];
  return notes.filter(Boolean).join(" · ");
}
