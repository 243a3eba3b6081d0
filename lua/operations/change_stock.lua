-- Sets or adjusts the actual of every line, or of none. Available moves by the same difference.
--
-- Replies  first match wins: id_reused, replayed, sku_not_found, stale_count, below_pending,
--          invalid_request (too many units), applied
function operations.change_stock(operation)
  local function check()
    return check_lines(operation.shop, operation.lines, function(line)
      local sku = active_sku(operation.shop, line.sku)
      if not sku then return { code = "sku_not_found" } end
      local requested, pending = line.actual or sku.actual + line.by, pending_of(sku)
      if line.actual and line.expectedActual ~= sku.actual then
        return { code = "stale_count", expectedActual = line.expectedActual, actual = sku.actual, pending = pending }
      end
      if requested < pending then
        return { code = "below_pending", requested = requested, actual = sku.actual, pending = pending }
      end
      return overflow(sku, requested)
    end)
  end

  return change_skus(operation, check, function(step, line, sku)
    local change = line.by or line.actual - sku.actual
    move(step, line.by and "adjust" or "set", line.sku, 0, change, change, 0)
  end)
end
