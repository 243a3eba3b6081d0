-- Creates SKUs, with all that they sell at `main`. An archived code comes back with its history.
--
-- Replies  first match wins: replayed, sku_is_bundle (archived, and given units), sku_exists, what is wrong with its
--          parts, too_many_rows, applied

--include includes/bundles
--include includes/levels
--include includes/names

-- The other selling locations at which an archived SKU has units. Each takes a row to empty.
local function stocked_elsewhere(shop, sku)
  local stocked = {}
  for _, location in ipairs(sku and sku.levels and locations_of(shop).list or {}) do
    if location.sells and location.id ~= MAIN and units_at(sku, location.id) > 0 then stocked[#stocked + 1] = location end
  end
  return stocked
end

-- Another SKU may have had this code first, and then keeps the key that goes with it.
local function new_sku(step, line)
  local sku, count = { code = line.code, actual = 0, available = 0, held = 0, version = 0 }, 1
  line.sku = line.name
  while skus.get(step.shop, line.sku) do
    count = count + 1
    line.sku, sku.names = line.name .. "#K" .. count, { { line.name, line.code } }
  end
  if sku_names.get(step.shop, line.name) then point_name(step, line.name, line.sku) end
  return sku
end

function operations.create_skus(operation)
  local shop = operation.shop
  local function check()
    local refusal = check_lines(shop, operation.lines, function(line)
      local sku = skus.get(shop, line.sku)
      return sku and (not sku.archived and { code = "sku_exists" } or sku.parts and line.actual > 0 and { code = "sku_is_bundle" })
    end) or restoring_refusal(shop, operation.lines)
    if refusal then return refusal end
    local rows = 0
    for index, line in ipairs(operation.lines) do
      rows = rows + 1 + #stocked_elsewhere(shop, skus.get(shop, line.sku))
      if rows > MAX_STEP_ROWS then return too_many_rows(index - 1) end
    end
  end
  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(shop, line.sku) or new_sku(step, line)
      sku.archived = false
      skus.put(shop, line.sku, sku)
      count_in_bundles(shop, sku.parts, 1)
      for _, location in ipairs(stocked_elsewhere(shop, sku)) do
        add_units(step, "set", line.sku, 0, location, -units_at(sku, location.id))
      end
      local change = line.actual - sku.actual
      local row = add_units(step, "create", line.sku, 0, MAIN_LOCATION, change)
      if line.unitCost and change > 0 then extras_of(row).lots = { { units = change, unitCost = line.unitCost } } end
    end
  end)
end
