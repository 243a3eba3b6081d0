-- A SKU's units by location. `levels` is absent while all are at `main`, and has no zeros.

--include includes/skus
--include includes/locations

-- In one reply, as in limits.ts.
local MAX_LEVELS_ANSWERED = 20000

local function units_at(sku, id)
  if sku.levels then return sku.levels[id] or 0 end
  return id == MAIN and sku.actual or 0
end

local function location_short(sku, location, requested)
  local units = units_at(sku, location.id)
  return requested > units and { code = "location_short", location = location.id, requested = requested, units = units } or nil
end

-- Why the location could not hold `units` more, or nil.
local function no_room(sku, location, units)
  if sku.parts then return { code = "sku_is_bundle" } end
  local before = location.sells and sku.actual or units_at(sku, location.id)
  return overflow(before, before + units)
end

local function is_all_at_main(sku)
  for id in pairs(sku.levels) do
    if id ~= MAIN then return false end
  end
  return (sku.levels[MAIN] or 0) == sku.actual
end

-- Changes one location's units by `change`, and the SKU's own numbers as told.
local function shift(step, kind, key, quantity, location, change, actual_change, available_change)
  local sku = skus.get(step.shop, key)
  if not sku.levels then
    if location.id == MAIN and change == actual_change then
      return move(step, kind, key, quantity, actual_change, available_change, 0)
    end
    sku.levels = { [MAIN] = sku.actual > 0 and sku.actual or nil }
  end
  local before = units_at(sku, location.id)
  local after = before + change
  assert(after >= 0, "units out of range")
  local row = move(step, kind, key, quantity, actual_change, available_change, 0)
  sku.levels[location.id] = after > 0 and after or nil
  if is_all_at_main(sku) then sku.levels = nil end
  if (before == 0) ~= (after == 0) then count_use(step.shop, location.id, after == 0 and -1 or 1) end
  extras_of(row).level = { location = location.id, sells = location.sells, change = change, units = after }
  return row
end

-- Units come to a location or leave it, and so go on or off sale if it sells.
local function add_units(step, kind, key, quantity, location, change)
  local on_sale = location.sells and change or 0
  return shift(step, kind, key, quantity, location, change, on_sale, on_sale)
end

-- The SKUs of an operation's lines, each once, and whether they are at too many locations to list them all.
local function skus_named(operation)
  local list, seen, levels = {}, {}, 0
  for _, line in ipairs(operation.lines) do
    local sku = skus.get(operation.shop, line.sku)
    -- A replay may use an alias that has been given up since.
    if sku and not seen[sku] then
      list[#list + 1], seen[sku] = sku, true
      if sku.levels and levels <= MAX_LEVELS_ANSWERED then
        for _ in pairs(sku.levels) do levels = levels + 1 end
      end
    end
  end
  return list, levels > MAX_LEVELS_ANSWERED
end

-- For each SKU, its units at just the locations that the operation names for it.
local function levels_named(operation)
  local by_sku = made_on_use(function() return {} end)
  for _, line in ipairs(operation.lines) do
    local sku = skus.get(operation.shop, line.sku)
    for _, id in ipairs({ line.location or operation.from or MAIN, operation.to }) do
      if sku then by_sku[sku][id] = units_at(sku, id) end
    end
  end
  return by_sku
end

local function skus_reply(code, operation)
  local list, has_too_many = skus_named(operation)
  local named = has_too_many and levels_named(operation)
  for index, sku in ipairs(list) do
    local levels = named and named[sku] or sku.levels and copy_of(sku.levels)
    list[index] = { sku.code, sku.actual, sku.available, sku.held, levels }
  end
  return { code = code, skus = list, namedLevelsOnly = has_too_many or nil }
end

-- Notes on a ledger row which earlier one it puts right, if any.
local function note_mended(row, seq)
  if seq then extras_of(row).mends = seq end
end

-- The shape of every operation on SKUs alone: once per id, all lines or none. An undo comes with its `headline`.
local function change_skus(operation, check, apply)
  local refusal = repeated(operation, function() return skus_reply("replayed", operation) end) or check()
  if refusal then return refusal end
  local step = begin_step_once(operation)
  step.headline = operation.headline
  apply(step)
  return skus_reply("applied", operation)
end
