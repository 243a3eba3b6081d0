-- Ends a sale now. Its orders stand.
--
-- Replies  first match wins: not_found, replayed (over already), applied

--include includes/sales

function operations.end_sale(operation)
  local sale = sales.get(operation.shop, operation.saleId)
  if not sale then return { code = "not_found", what = "sale" } end
  if is_over(sale) then return sale_reply("replayed", operation.shop, sale) end

  sale.endsAtMs = now_ms
  save_sale(begin_step(operation), operation.saleId, sale)
  return sale_reply("applied", operation.shop, sale)
end
