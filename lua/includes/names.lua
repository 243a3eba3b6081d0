-- A request names a SKU by the `skuKey` of its code or of an alias. That is the SKU's own key, unless a name record
-- {sku} gives another, or false for none. A SKU that has been renamed or given an alias has `names`: pairs of such a
-- name and its spelling, with its code first.

--include includes/skus
--include includes/locations

local sku_names = resident_records(keys.names)

-- As `UNNAMED` in sku.ts. No name has a capital letter, so a key with one is never taken for a name.
local UNNAMED = "NONE:"

local function key_named(shop, name)
  local sku = skus.get(shop, name)
  if sku and not sku.names then return name end
  local named = sku_names.get(shop, name)
  if not named then return name end
  return named.sku or (sku and UNNAMED .. name or name)
end

local function point_name(step, name, key)
  local before = sku_names.get(step.shop, name)
  sku_names.put(step.shop, name, { sku = key })
  step.names = step.names or {}
  step.names[#step.names + 1] = { name = name, sku = key, before = before or nil }
end

-- Gives nil where two lines of one SKU cannot be added up.
local function merge_lines(lines)
  local merged, seen = {}, {}
  for _, line in ipairs(lines) do
    local id = line.sku .. "\n" .. (line.location or line.quantity and "" or MAIN) .. "\n" .. (line.unitCost or line.of or "")
    local first = seen[id]
    if not first then
      merged[#merged + 1], seen[id] = line, line
    elseif line.quantity then
      first.quantity, first.damaged = first.quantity + line.quantity, line.damaged and first.damaged + line.damaged
    elseif line.actual or line.by or line.quota then
      return nil
    end
  end
  return merged
end

local function resolve_list(shop, owner, field)
  local lines, has_alias = owner[field], false
  if not lines then return true end
  for index = 1, #lines do
    local line = lines[index]
    local key = key_named(shop, line.sku)
    if key ~= line.sku then line.sku, has_alias = key, true end
    if line.of then line.of, has_alias = key_named(shop, line.of), true end
  end
  if has_alias then owner[field] = merge_lines(lines) end
  return owner[field]
end

-- Puts keys in place of a request's names. Lines are merged again, or two spellings would pass two checks of stock.
local function resolve_names(operation)
  if operation.byKey then return nil end
  local shop = operation.shop
  local is_clear = resolve_list(shop, operation.delivery or operation, "lines")
  if operation.kind ~= "reserve" then
    is_clear = is_clear and resolve_list(shop, operation, "picks") and resolve_list(shop, operation, "parts")
      and resolve_list(shop, operation.terms or operation, "items")
  end
  return not is_clear and invalid("listed_twice") or nil
end
