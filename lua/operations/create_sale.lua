-- Schedules a sale. An exclusive one shares its SKUs with no other that has not ended.
--
-- Replies  first match wins: id_reused, replayed, sku_not_found, sku_in_sale, invalid (too many sales), applied

--include includes/sales
--include includes/forgetting

-- As in limits.ts. A SKU lists them, and a new one reads them all.
local MAX_SALES_OF_SKU = 100

function operations.create_sale(operation)
  local shop, terms, sale = operation.shop, operation.terms, sales.get(operation.shop, operation.saleId)
  if sale and sale.fingerprint ~= terms.fingerprint then return { code = "id_reused" } end
  if sale then return sale_reply("replayed", shop, sale) end
  local refusal = check_skus(shop, terms.items, function(_, sku)
    local other = unended_sales(shop, sku)[1]
    return other and (terms.exclusive or sales.get(shop, other).exclusive) and { code = "sku_in_sale", sale = other }
  end)
  if refusal then return refusal end
  local kept = {}
  for index, item in ipairs(terms.items) do
    kept[index] = unended_sales(shop, skus.get(shop, item.sku), now_ms - KEEP_ENDED_MS)
    if #kept[index] >= MAX_SALES_OF_SKU then return invalid("too_many_sales") end
  end

  for index, item in ipairs(terms.items) do
    local sku = skus.get(shop, item.sku)
    sku.sales = kept[index]
    sku.sales[#sku.sales + 1] = operation.saleId
    skus.put(shop, item.sku, sku)
  end
  save_sale(begin_step(operation), operation.saleId, terms)
  return sale_reply("applied", shop, terms)
end
