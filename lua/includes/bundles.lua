-- A bundle is a SKU with `parts`, pairs of a key and its units in one bundle. Each part counts, as `inBundles`, the
-- bundles that it is in and that are not archived.

--include includes/skus
--include includes/order_lines

-- As MAX_LINES and MAX_BUNDLES_OF_PART in limits.ts.
local MAX_ORDER_LINES, MAX_BUNDLES_OF_PART = 1000, 1000

-- The parts that an order has for each of its bundles, whatever those have now.
local function recipes_of(order)
  local recipes = {}
  for _, own in ipairs(order.lines) do
    if own.of and own.per > 0 then
      recipes[own.of] = recipes[own.of] or {}
      table.insert(recipes[own.of], { own.sku, own.per })
    end
  end
  return recipes
end

-- The lines, with each bundle's followed by its parts': by `recipes`, or else as they are now. Gives nil and a refusal
-- where that makes more than `limit`.
local function with_parts(shop, lines, limit, recipes)
  local all
  for index = 1, #lines do
    local line = lines[index]
    local sku = not recipes and skus.get(shop, line.sku)
    local parts = sku and sku.parts or recipes and not line.of and recipes[line.sku]
    if parts and not all then all = { has_bundles = true, unpack(lines, 1, index - 1) } end
    if all then all[#all + 1] = line end
    if parts then
      line.is_bundle, batch.lines_read = true, batch.lines_read + #parts
      for at = 1, #parts do
        local key, per = parts[at][1], parts[at][2]
        all[#all + 1] = { sku = key, quantity = line.quantity * per, of = line.sku, per = per }
        if line.location then all[#all].location = line.location end
      end
    end
    if all and #all > limit then return nil, { code = "too_many_rows", limit = limit, fits = index - 1 } end
  end
  return all or lines
end

-- The other way round: the lines, with bundles in place of their parts. Nil where those make no whole bundles.
local function without_parts(lines, recipes)
  local whole, units_in = {}, {}
  for _, line in ipairs(lines) do
    if not line.of then
      whole[#whole + 1] = line
    else
      if not units_in[line.of] then whole[#whole + 1], units_in[line.of] = { sku = line.of }, {} end
      units_in[line.of][line.sku] = (units_in[line.of][line.sku] or 0) + line.quantity
    end
  end
  for _, line in ipairs(whole) do
    for _, part in ipairs(not line.quantity and recipes[line.sku] or {}) do
      local count = (units_in[line.sku][part[1]] or 0) / part[2]
      line.quantity = line.quantity or count
      if count ~= line.quantity or count % 1 ~= 0 then return nil end
    end
    if not line.quantity then return nil end
  end
  return sum_lines({ lines = whole }, quantity_of)
end

-- By the bundle's key: how many whole ones the lines' parts come to, where they leave none over.
local function count_whole(lines, recipes)
  local parts_of, counts = {}, {}
  for _, line in ipairs(lines) do
    if line.of then
      parts_of[line.of] = parts_of[line.of] or {}
      table.insert(parts_of[line.of], line)
    end
  end
  for key, parts in pairs(parts_of) do
    local whole = without_parts(parts, recipes)
    counts[key] = whole and whole[1].quantity
  end
  return counts
end

-- Notes on a ledger row which bundle its units are in, if any, and how many whole ones the step concerns.
local function note_bundle(row, key, count)
  if key then extras_of(row).bundle = { key, count } end
end

-- Why these could not be a bundle's parts, or nil. `restored` has the keys that the same step takes out of the archive.
local function parts_refusal(shop, parts, restored)
  local lines, is_full = {}, false
  for index, part in ipairs(parts) do lines[index] = { sku = part[1] } end
  return check_lines(shop, lines, function(line)
    local sku = skus.get(shop, line.sku)
    if not sku or (sku.archived and not restored[line.sku]) then return { code = "sku_not_found" } end
    is_full = is_full or (sku.inBundles or 0) >= MAX_BUNDLES_OF_PART
    return sku.parts and { code = "sku_is_bundle" }
  end) or is_full and invalid("too_many_bundles") or nil
end

local function count_in_bundles(shop, parts, by)
  for _, part in ipairs(parts or {}) do
    local sku = skus.get(shop, part[1])
    local count = (sku.inBundles or 0) + by
    sku.inBundles = count > 0 and count or nil
    skus.put(shop, part[1], sku)
  end
end

-- By each part, in how many of the lines' bundles it is. Also gives a refusal if that is too many parts for one step.
local function parts_among(shop, lines)
  local counts, total = {}, 0
  for index, line in ipairs(lines) do
    local sku = skus.get(shop, line.sku)
    for _, part in ipairs(sku and sku.parts or {}) do
      total, counts[part[1]] = total + (counts[part[1]] and 0 or 1), (counts[part[1]] or 0) + 1
    end
    if total > MAX_STEP_ROWS then return counts, too_many_rows(index - 1) end
  end
  return counts
end

-- Why the archived bundles among the lines could not come back with them, or nil.
local function restoring_refusal(shop, lines)
  local restored = {}
  local _, refusal = parts_among(shop, lines)
  for _, line in ipairs(lines) do restored[line.sku] = true end
  for _, line in ipairs(lines) do
    local sku = skus.get(shop, line.sku)
    refusal = refusal or sku and sku.archived and sku.parts and parts_refusal(shop, sku.parts, restored) or nil
  end
  return refusal
end
