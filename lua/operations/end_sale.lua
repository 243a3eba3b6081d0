-- Ends a sale now. Its orders stand.
--
-- Replies  first match wins: not_found, replayed (over already), applied

--include includes/sale_terms

function operations.end_sale(operation)
  local sale = sales.get(operation.shop, operation.saleId)
  if not sale then return { code = "not_found", what = "sale" } end
  if is_over(sale) then return sale_reply("replayed", operation.shop, sale) end

  local before = rules_of(sale)
  sale.endsAtMs, sale.pausedEndsAtMs = now_ms, nil
  save_sale(operation, sale, before)
  return sale_reply("applied", operation.shop, sale)
end
