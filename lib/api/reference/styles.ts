export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f6f7f8; --line: #e2e5e9; --text: #191c20; --muted: #59616c;
  --get: #0b6b4f; --post: #1d55c4; --delete: #b3261e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111316; --panel: #1a1d21; --line: #2b3036; --text: #e8eaed; --muted: #9ea7b2;
    --get: #5fd0a7; --post: #8ab1ff; --delete: #ff9088;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.55 system-ui, sans-serif; }
a { color: var(--get); }
code, pre, .method { font-family: ui-monospace, "SF Mono", Menlo, Consolas, monospace; font-size: 13px; }
p code { padding: 1px 4px; border-radius: 4px; background: var(--panel); }
pre { margin: 0; padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--panel);
  white-space: pre-wrap; overflow-wrap: anywhere; }
nav { padding: 20px; border-bottom: 1px solid var(--line); background: var(--panel); font-size: 14px; }
nav a { display: flex; align-items: baseline; padding: 3px 0; color: var(--text); text-decoration: none; }
nav a:hover { text-decoration: underline; }
nav p, h4, .choice { margin: 18px 0 6px; color: var(--muted); font-size: 12px; font-weight: 600;
  letter-spacing: .04em; text-transform: uppercase; }
nav .method { flex: 0 0 52px; font-size: 11px; }
main { max-width: 1200px; padding: 12px 20px 80px; }
h1 { font-size: 28px; letter-spacing: -.02em; }
h2 { margin: 56px 0 12px; font-size: 22px; letter-spacing: -.01em; }
h3 { margin: 0 0 4px; font-size: 17px; }
section { padding: 28px 0; border-top: 1px solid var(--line); }
.columns { display: grid; gap: 0 40px; grid-template-columns: minmax(0, 1fr); }
.method { font-weight: 700; }
.method + code { overflow-wrap: anywhere; }
.GET { color: var(--get); } .POST, .PATCH { color: var(--post); } .DELETE { color: var(--delete); }
.fields { margin: 0; padding: 0; list-style: none; }
.fields li { padding: 6px 0; border-top: 1px solid var(--line); }
.fields li:first-child { border-top: 0; }
.fields p { margin: 2px 0 0; color: var(--muted); }
.fields .fields { margin: 6px 0 2px 4px; padding-left: 16px; border-left: 2px solid var(--line); }
.fields .choice { margin-top: 8px; }
.name { font-weight: 600; }
.type, .required { color: var(--muted); font-size: 13px; }
.required { margin-left: 4px; color: var(--delete); }
.codes { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 0; }
summary { cursor: pointer; }
table { width: 100%; margin-top: 8px; border-collapse: collapse; }
th, td { padding: 6px 12px 6px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
tr:target { background: var(--panel); font-weight: 600; }
@media (min-width: 900px) {
  nav { position: fixed; inset: 0 auto 0 0; width: 272px; overflow-y: auto; border-right: 1px solid var(--line); }
  main { margin-left: 272px; padding-inline: 48px; }
}
@media (min-width: 1200px) { .columns { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); } }
`;
