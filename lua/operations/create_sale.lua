-- Schedules a sale. An exclusive one shares its SKUs with no other that has not ended.
--
-- Replies  first match wins: id_reused, replayed, sku_not_found, sku_in_sale, applied

--include includes/sales

-- Longer than a load keeps them, so that the audit misses none.
local KEEP_ENDED_MS = 2 * 24 * 60 * 60 * 1000

function operations.create_sale(operation)
  local shop, terms, sale = operation.shop, operation.terms, sales.get(operation.shop, operation.saleId)
  if sale and sale.fingerprint ~= terms.fingerprint then return { code = "id_reused" } end
  if sale then return sale_reply("replayed", shop, sale) end
  local refusal = check_skus(shop, terms.items, function(_, sku)
    local other = unended_sales(shop, sku)[1]
    return other and (terms.exclusive or sales.get(shop, other).exclusive) and { code = "sku_in_sale", sale = other }
  end)
  if refusal then return refusal end

  for _, item in ipairs(terms.items) do
    local sku = skus.get(shop, item.sku)
    sku.sales = unended_sales(shop, sku, now_ms - KEEP_ENDED_MS)
    sku.sales[#sku.sales + 1] = operation.saleId
    skus.put(shop, item.sku, sku)
  end
  save_sale(begin_step(operation), operation.saleId, terms)
  return sale_reply("applied", shop, terms)
end
