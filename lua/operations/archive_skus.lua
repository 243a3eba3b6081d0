-- Takes SKUs off sale and keeps their numbers.
--
-- Replies  first match wins: replayed, sku_not_found, sku_has_open_orders, applied
function operations.archive_skus(operation)
  local function check()
    local refusal = check_lines(operation.shop, operation.lines, function(line)
      return not active_sku(operation.shop, line.sku) and { code = "sku_not_found" }
    end)
    if refusal then return refusal end
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(operation.shop, line.sku)
      if pending_of(sku) > 0 then return { code = "sku_has_open_orders", sku = sku.code, pending = pending_of(sku) } end
    end
  end

  return change_skus(operation, check, function(step, line, sku)
    sku.archived = true
    move(step, "archive", line.sku, 0, 0, 0, 0)
  end)
end
