-- Schedules a sale.
--
-- Replies  first match wins: id_reused, replayed, sku_not_found, sku_in_sale, invalid (too many sales), applied

--include includes/sale_terms

function operations.create_sale(operation)
  local shop, id, terms = operation.shop, operation.saleId, operation.terms
  local sale = sales.get(shop, id)
  if sale and sale.fingerprint ~= terms.fingerprint then return { code = "id_reused" } end
  if sale then return sale_reply("replayed", shop, sale) end
  local refusal = joining_refusal(shop, id, terms, terms.items)
  if refusal then return refusal end

  list_on_skus(shop, id, terms.items, true)
  save_sale(operation, terms)
  return sale_reply("applied", shop, terms)
end
