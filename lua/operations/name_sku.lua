-- Gives a SKU another `code`, other `aliases`, or both. With a code, the former one joins the aliases, and so does the
-- name `by` which the request found it, so that a retry changes nothing.
--
-- Replies  first match wins: sku_not_found, sku_exists, invalid (too many aliases), replayed (so named already), applied

--include includes/names
--include includes/levels

-- As in limits.ts.
local MAX_ALIASES = 20

local function names_after(operation, before)
  local after, has = {}, {}
  local function add(pair)
    if not has[pair[1]] then after[#after + 1], has[pair[1]] = pair, true end
  end
  add(operation.code or before[1])
  for _, pair in ipairs(operation.aliases or before) do add(pair) end
  for index, pair in ipairs(operation.code and before or {}) do
    if index == 1 or pair[1] == operation.by then add(pair) end
  end
  return after, has
end

function operations.name_sku(operation)
  local shop, key = operation.shop, operation.lines[1].sku
  local sku = skus.get(shop, key)
  if not sku then return { code = "sku_not_found", lines = { { code = "sku_not_found", key = key } } } end
  local before = sku.names or { { key, sku.code } }
  local after, has = names_after(operation, before)
  local taken = {}
  for _, pair in ipairs(after) do
    local holder = skus.get(shop, key_named(shop, pair[1]))
    if holder and holder ~= sku then
      taken[#taken + 1] = { code = "sku_exists", key = pair[1], sku = pair[2], takenBy = holder.code }
    end
  end
  if taken[1] then return { code = "sku_exists", lines = taken } end
  if #after > MAX_ALIASES + 1 then return invalid("too_many_aliases") end
  if cjson.encode(after) == cjson.encode(before) then return skus_reply("replayed", operation) end

  local step, code = begin_step(operation), after[1][2]
  for _, pair in ipairs(after) do
    if key_named(shop, pair[1]) ~= key then point_name(step, pair[1], key) end
  end
  for _, pair in ipairs(before) do
    if not has[pair[1]] then point_name(step, pair[1], false) end
  end
  if code ~= sku.code then
    step.details = { note = sku.code .. " → " .. code }
    move(step, "rename", key, 0, 0, 0, 0)
  end
  sku.code, sku.names = code, (after[2] or after[1][1] ~= key) and after or nil
  skus.put(shop, key, sku)
  step.named = { key = key, names = after }
  return skus_reply("applied", operation)
end
