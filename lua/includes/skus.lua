--include includes/records
--include includes/once

-- A SKU is {code, actual, available, held, version, archived}. Only where it has any, it also has `levels` (its units
-- by location), `incoming`, `names`, and `sales` (the ids of those that it is in, oldest first; some may have ended).
local skus = resident_records(keys.skus)

local MAX_UNITS = 1000000000

local function pending_of(sku)
  return sku.actual - sku.available
end

local function active_sku(shop, key)
  local sku = skus.get(shop, key)
  return sku and not sku.archived and sku
end

-- The only place where a SKU's numbers change. Each move becomes a ledger row, which this returns.
local function move(step, kind, key, quantity, actual_change, available_change, held_change)
  local sku = skus.get(step.shop, key)
  sku.actual = sku.actual + actual_change
  sku.available = sku.available + available_change
  sku.held = sku.held + held_change
  sku.version = sku.version + 1
  assert(0 <= sku.available and sku.available <= sku.actual, "stock out of range")
  skus.put(step.shop, key, sku)
  local row = {
    kind, key, quantity, actual_change, available_change, held_change, sku.actual, sku.available, sku.held, sku.version,
  }
  step.moves[#step.moves + 1], batch.rows = row, batch.rows + 1
  return row
end

-- What few rows have: see `MoveExtras` in log.ts.
local function extras_of(row)
  row[11] = row[11] or {}
  return row[11]
end

local LINE_PRECEDENCE = {
  sku_not_found = 1, sku_exists = 2, sku_in_sale = 3, sku_incoming = 4, location_required = 5, stale_count = 6,
  location_short = 7, below_pending = 8, insufficient_stock = 9, exceeds_order = 10, exceeds_delivery = 11,
  shipment_returned = 12, below_sold = 13, below_received = 14, invalid_request = 15,
}

-- Asks `problem_of` about every line. Returns a refusal that lists each failing one, or nil.
local function check_lines(shop, lines, problem_of)
  local refusal
  for _, line in ipairs(lines) do
    local problem = problem_of(line)
    if problem then
      local sku = skus.get(shop, line.sku)
      problem.key, problem.sku = line.sku, sku and sku.code or nil
      refusal = refusal or { code = problem.code, lines = {} }
      refusal.lines[#refusal.lines + 1] = problem
      if LINE_PRECEDENCE[problem.code] < LINE_PRECEDENCE[refusal.code] then refusal.code = problem.code end
    end
  end
  return refusal
end

-- The same, for lines whose SKUs must be on sale.
local function check_skus(shop, lines, problem_of)
  return check_lines(shop, lines, function(line)
    local sku = active_sku(shop, line.sku)
    if not sku then return { code = "sku_not_found" } end
    return problem_of(line, sku)
  end)
end

local function overflow(units, requested)
  if requested <= MAX_UNITS then return nil end
  return { code = "invalid_request", requested = requested, actual = units, max = MAX_UNITS }
end

local function below_pending(sku, requested)
  if requested >= pending_of(sku) then return nil end
  return { code = "below_pending", requested = requested, actual = sku.actual, pending = pending_of(sku) }
end

-- The SKUs' codes, in the order of the lines.
local function codes_of(shop, lines)
  local codes = {}
  for index, line in ipairs(lines) do
    local sku = skus.get(shop, line.sku)
    codes[index] = sku and sku.code or line.sku
  end
  return codes
end
