-- Schedules a sale. Redis keeps every sale, so no look-up is needed.
--
-- Replies  first match wins: id_reused, replayed, sku_not_found, applied
function operations.create_sale(operation)
  local shop, sale = operation.shop, sales.get(operation.shop, operation.saleId)
  if sale and sale.fingerprint ~= operation.terms.fingerprint then return { code = "id_reused" } end
  if sale then return sale_reply("replayed", shop, sale) end
  local refusal = check_lines(shop, operation.lines, function(line)
    return not active_sku(shop, line.sku) and { code = "sku_not_found" }
  end)
  if refusal then return refusal end

  save_sale(begin_step(operation), operation.saleId, operation.terms)
  return sale_reply("applied", shop, operation.terms)
end
