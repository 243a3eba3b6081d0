-- A SKU is {code, actual, available, held, version, archived}.
local skus = cached_hash(keys.skus, cjson.decode, cjson.encode)

local MAX_ACTUAL = 1000000000

local function pending_of(sku)
  return sku.actual - sku.available
end

local function active_sku(shop, key)
  local sku = skus.get(shop, key)
  return sku and not sku.archived and sku
end

-- The only place where a SKU's numbers change. Each move becomes a ledger row.
local function move(step, kind, key, quantity, actual_change, available_change, held_change)
  local sku = skus.get(step.shop, key)
  sku.actual = sku.actual + actual_change
  sku.available = sku.available + available_change
  sku.held = sku.held + held_change
  sku.version = sku.version + 1
  assert(0 <= sku.available and sku.available <= sku.actual, "stock out of range")
  skus.put(step.shop, key, sku)
  step.moves[#step.moves + 1] = {
    kind, key, quantity, actual_change, available_change, held_change, sku.actual, sku.available, sku.held, sku.version,
  }
end

local LINE_PRECEDENCE = {
  sku_not_found = 1, sku_exists = 2, stale_count = 3, below_pending = 4,
  insufficient_stock = 5, exceeds_order = 6, invalid_request = 7,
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

local function overflow(sku, requested)
  if requested <= MAX_ACTUAL then return nil end
  return { code = "invalid_request", requested = requested, actual = sku.actual, max = MAX_ACTUAL }
end

-- Copies the numbers, since a later operation of the batch may move them again.
local function skus_reply(code, operation)
  local list = {}
  for index, line in ipairs(operation.lines) do
    local sku = skus.get(operation.shop, line.sku)
    list[index] = { sku.code, sku.actual, sku.available, sku.held }
  end
  return { code = code, skus = list }
end

-- The shape of every operation on SKUs alone: once per id, all lines or none.
local function change_skus(operation, check, apply)
  local refusal = repeated(operation, function() return skus_reply("replayed", operation) end) or check()
  if refusal then return refusal end
  local step = begin_step_once(operation)
  for _, line in ipairs(operation.lines) do apply(step, line, skus.get(operation.shop, line.sku)) end
  return skus_reply("applied", operation)
end
