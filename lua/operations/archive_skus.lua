-- Takes SKUs off sale and keeps their numbers.
--
-- Replies  first match wins: replayed, sku_not_found, sku_in_sale, sku_incoming, sku_has_open_orders, applied

--include includes/levels
--include includes/sales

function operations.archive_skus(operation)
  local shop = operation.shop
  local function check()
    local refusal = check_skus(shop, operation.lines, function(_, sku)
      local sale = unended_sales(shop, sku)[1]
      if sale then return { code = "sku_in_sale", sale = sale } end
      return sku.incoming and { code = "sku_incoming", incoming = sku.incoming }
    end)
    if refusal then return refusal end
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(shop, line.sku)
      if pending_of(sku) > 0 then return { code = "sku_has_open_orders", sku = sku.code, pending = pending_of(sku) } end
    end
  end

  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      skus.get(shop, line.sku).archived = true
      move(step, "archive", line.sku, 0, 0, 0, 0)
    end
  end)
end
