-- Counts or adjusts the units of every line at its location, or of none. Available moves with actual.
--
-- Replies  first match wins: id_reused, replayed, location_not_found, sku_not_found, sku_is_bundle, location_required,
--          stale_count, location_short, below_pending, invalid_request (too many units), applied

--include includes/levels

function operations.change_stock(operation)
  local shop, actual_after = operation.shop, {}

  local function problem_of(line, sku)
    local location = line.at
    local units = units_at(sku, location.id)
    if line.actual and not line.location and units ~= sku.actual then return { code = "location_required" } end
    local problem
    if line.actual and line.expectedActual ~= units then
      problem = { code = "stale_count", expectedActual = line.expectedActual, actual = units, pending = pending_of(sku) }
    elseif not location.sells then
      problem = location_short(sku, location, -line.change) or no_room(sku, location, line.change)
    elseif line.change < 0 then
      -- Where one location has it all, a shortage there is simply the SKU's.
      problem = (units < sku.actual or location.id ~= MAIN) and location_short(sku, location, -line.change)
        or below_pending(sku, actual_after[sku])
    else
      problem = overflow(sku.actual, actual_after[sku])
    end
    if problem then problem.location = problem.location or line.location end
    return problem
  end

  local function check()
    local refusal = unknown_location_in(shop, operation.lines)
    if refusal then return refusal end
    for _, line in ipairs(operation.lines) do
      local sku = active_sku(shop, line.sku)
      if sku then
        line.at = location_of(shop, line.location)
        line.change = line.by or line.actual - units_at(sku, line.at.id)
        actual_after[sku] = (actual_after[sku] or sku.actual) + (line.at.sells and line.change or 0)
      end
    end
    return check_skus(shop, operation.lines, problem_of)
  end

  return change_skus(operation, check, function(step)
    local later = {}
    local function apply(line)
      local kind = line.mends and "undo" or line.by and "adjust" or "set"
      local row = add_units(step, kind, line.sku, 0, line.at, line.change)
      if line.lots then extras_of(row).lots = line.lots end
      note_mended(row, line.mends)
    end
    for _, line in ipairs(operation.lines) do
      -- A SKU that is counted at several locations gains before it loses, so that no row is below pending.
      local sku = skus.get(shop, line.sku)
      local is_early = line.change < 0 and line.at.sells and sku.actual + line.change < actual_after[sku]
      if is_early then later[#later + 1] = line else apply(line) end
    end
    for _, line in ipairs(later) do apply(line) end
  end)
end
