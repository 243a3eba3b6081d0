-- Takes SKUs off sale and keeps their numbers.
--
-- Replies  first match wins: replayed, too_many_rows (of parts), sku_not_found, sku_in_sale, sku_incoming, sku_is_part
--          (of a bundle that stays), sku_has_open_orders, applied

--include includes/bundles
--include includes/levels
--include includes/sales

function operations.archive_skus(operation)
  local shop = operation.shop
  local function check()
    local leaving, refusal = parts_among(shop, operation.lines)
    refusal = refusal or check_skus(shop, operation.lines, function(line, sku)
      local sale = unended_sales(shop, sku)[1]
      if sale then return { code = "sku_in_sale", sale = sale } end
      local staying = (sku.inBundles or 0) - (leaving[line.sku] or 0)
      return sku.incoming and { code = "sku_incoming", incoming = sku.incoming }
        or staying > 0 and { code = "sku_is_part", bundleCount = sku.inBundles }
    end, true)
    if refusal then return refusal end
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(shop, line.sku)
      local waiting = still_waiting(sku)
      if pending_of(sku) + waiting > 0 then
        return { code = "sku_has_open_orders", sku = sku.code, pending = pending_of(sku), waiting = waiting > 0 and waiting or nil }
      end
    end
  end

  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(shop, line.sku)
      sku.archived = true
      count_in_bundles(shop, sku.parts, -1)
      move(step, "archive", line.sku, 0, 0, 0, 0)
    end
  end)
end
