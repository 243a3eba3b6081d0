-- Tells whether one part of a checkout could be reserved, and changes nothing.
--
-- Replies  first match wins: known, sku_not_found, insufficient_stock, possible
function operations.probe(operation)
  if find_order(operation) then return { code = "known", final = true } end
  local reply = taking_refusal(operation.shop, new_order(operation), operation.lines) or { code = "possible" }
  reply.final = reply.code ~= "sku_not_found"
  return reply
end
