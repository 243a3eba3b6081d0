-- Creates SKUs. An archived code comes back with its history.
--
-- Replies  first match wins: replayed, sku_exists, applied
function operations.create_skus(operation)
  local function check()
    return check_lines(operation.shop, operation.lines, function(line)
      return active_sku(operation.shop, line.sku) and { code = "sku_exists" }
    end)
  end

  return change_skus(operation, check, function(step, line, sku)
    sku = sku or { code = line.code, actual = 0, available = 0, held = 0, version = 0 }
    sku.archived = false
    skus.put(step.shop, line.sku, sku)
    local change = line.actual - sku.actual
    move(step, "create", line.sku, 0, change, change, 0)
  end)
end
