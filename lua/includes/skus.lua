--include includes/records
--include includes/once

-- A SKU is {code, actual, available, held, version, archived}. Only where it has any, it also has `levels` (its units
-- by location), `sales` (the ids of those that it is in, oldest first; some may have ended), and what else `SkuRecord`
-- in packed.ts has.
local skus = resident_records(keys.skus)

local MAX_UNITS = 1000000000

local function pending_of(sku)
  return sku.actual - sku.available
end

-- As `stillWaiting` in preorder.ts.
local function still_waiting(sku)
  return (sku.waiting or 0) - (sku.earmarked or 0)
end

local function active_sku(shop, key)
  local sku = skus.get(shop, key)
  return sku and not sku.archived and sku
end

-- Units that no order has are `earmarked` as far as orders wait, and only the rest are available. Gives how available
-- changes, and the row's `waits`.
local function earmark(sku, free_change, waiting_change)
  local before, waiting = sku.earmarked or 0, (sku.waiting or 0) + waiting_change
  local earmarked = math.min(sku.available + before + free_change, waiting)
  assert(earmarked >= 0, "waiting out of range")
  sku.waiting, sku.earmarked = waiting > 0 and waiting or nil, earmarked > 0 and earmarked or nil
  if waiting_change > 0 and batch.operation.kind ~= "reserve" then sku.queueChangedAt = sku.version + 1 end
  if free_change < 0 and batch.operation.byKey then sku.fillsFromMs = nil end
  return free_change + before - earmarked, { waiting_change, waiting, earmarked - before, earmarked }
end

-- The only place where a SKU's numbers change. Each move becomes a ledger row, which this returns.
local function move(step, kind, key, quantity, actual_change, available_change, held_change, waiting_change)
  local sku, waits = skus.get(step.shop, key), nil
  if sku.waiting or waiting_change then available_change, waits = earmark(sku, available_change, waiting_change or 0) end
  sku.actual = sku.actual + actual_change
  sku.available = sku.available + available_change
  sku.held = sku.held + held_change
  sku.version = sku.version + 1
  assert(0 <= sku.available and sku.available <= sku.actual, "stock out of range")
  skus.put(step.shop, key, sku)
  local row = {
    kind, key, quantity, actual_change, available_change, held_change, sku.actual, sku.available, sku.held, sku.version,
    waits and { waits = waits },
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
  sku_not_found = 1, sku_is_bundle = 2, sku_exists = 3, sku_in_sale = 4, sku_incoming = 5, sku_is_part = 6,
  sku_has_stock = 7, location_required = 8, stale_count = 9, location_short = 10, below_pending = 11,
  insufficient_stock = 12, exceeds_order = 13, order_waiting = 14, exceeds_delivery = 15, shipment_returned = 16,
  below_sold = 17, below_received = 18, invalid_request = 19,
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

-- The same, for lines whose SKUs must be on sale, and must have units of their own unless `bundles_too`.
local function check_skus(shop, lines, problem_of, bundles_too)
  return check_lines(shop, lines, function(line)
    local sku = active_sku(shop, line.sku)
    if not sku then return { code = "sku_not_found" } end
    if sku.parts and not (bundles_too or line.is_bundle) then return { code = "sku_is_bundle" } end
    return problem_of(line, sku)
  end)
end

local function overflow(units, requested)
  if requested <= MAX_UNITS then return nil end
  return { code = "invalid_request", requested = requested, actual = units, max = MAX_UNITS }
end

-- A mend, which alone names SKUs `byKey` here, may take back earmarked units: they never came.
local function below_pending(sku, requested)
  local pending = pending_of(sku) - (batch.operation.byKey and sku.earmarked or 0)
  if requested >= pending then return nil end
  return { code = "below_pending", requested = requested, actual = sku.actual, pending = pending }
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
