-- States a SKU's `parts`, its terms for a `preorder`, or both. False clears one. Orders keep what they have.
--
-- Replies  first match wins: sku_not_found, invalid (both at once), replayed (so already), invalid (its own part),
--          sku_is_part, sku_has_stock, then of its parts sku_not_found, sku_is_bundle and invalid (too many bundles),
--          applied

--include includes/bundles
--include includes/levels

local function pairs_of(lines)
  local parts = {}
  for index, line in ipairs(lines) do parts[index] = { line.sku, line.quantity } end
  return parts
end

local function text_of(parts, preorder)
  return cjson.encode({ parts or false, preorder and preorder.limit or false, preorder and preorder.expectedAt or false })
end

-- For the history, so that earlier parts can be looked up. Well within MAX_NOTE_CHARACTERS in limits.ts.
local function note_of(shop, parts)
  local note = ""
  for index, part in ipairs(parts) do
    local longer = note .. (index > 1 and ", " or "") .. part[2] .. " × " .. skus.get(shop, part[1]).code
    if #longer > 480 then return note .. " …" end
    note = longer
  end
  return note
end

local function own_problem(sku)
  if sku.inBundles then return { code = "sku_is_part", bundleCount = sku.inBundles } end
  local units, incoming, waiting = sku.levels and 0 or sku.actual, sku.incoming or 0, still_waiting(sku)
  for _, there in pairs(sku.levels or {}) do units = units + there end
  return units + incoming + waiting > 0 and { code = "sku_has_stock", units = units, incoming = incoming, waiting = waiting }
end

local function bundling_refusal(operation, sku, parts)
  local shop, had, added = operation.shop, {}, {}
  for _, part in ipairs(not sku.archived and sku.parts or {}) do had[part[1]] = true end
  for _, part in ipairs(parts) do
    if part[1] == operation.lines[1].sku then return invalid("part_of_itself") end
    if part[2] > MAX_UNITS then return invalid("listed_twice") end
    if not had[part[1]] then added[#added + 1] = part end
  end
  return check_lines(shop, operation.lines, function() return own_problem(sku) end) or parts_refusal(shop, added, {})
end

function operations.define_sku(operation)
  local shop, key = operation.shop, operation.lines[1].sku
  local sku = skus.get(shop, key)
  if not sku then return { code = "sku_not_found", lines = { { code = "sku_not_found", key = key } } } end
  local parts, preorder = sku.parts, sku.preorder
  if operation.parts ~= nil then parts = operation.parts and pairs_of(operation.parts) or nil end
  if operation.preorder ~= nil then preorder = operation.preorder or nil end
  if parts and preorder then return invalid("bundle_waits") end
  if text_of(parts, preorder) == text_of(sku.parts, sku.preorder) then return skus_reply("replayed", operation) end
  local refusal = parts and bundling_refusal(operation, sku, parts)
  if refusal then return refusal end

  local step = begin_step(operation)
  if not sku.archived then
    count_in_bundles(shop, sku.parts, -1)
    count_in_bundles(shop, parts, 1)
  end
  sku.parts, sku.preorder, step.details = parts, preorder, parts and { note = note_of(shop, parts) }
  step.headline = { type = "sku.changed", sku = { key = key, parts = parts, preorder = preorder } }
  move(step, "define", key, 0, 0, 0, 0)
  return skus_reply("applied", operation)
end
