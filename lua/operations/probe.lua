-- Tells whether one part of a checkout could be reserved, and changes nothing.
--
-- Replies  first match wins: known, any refusal of a new order, possible

--include includes/orders
--include includes/sale_rules

function operations.probe(operation)
  if find_order(operation) then return { code = "known", final = true } end
  local _, refusal = lines_of_new(operation, new_order(operation))
  local reply = refusal or { code = "possible" }
  reply.final = reply.code ~= "sku_not_found"
  return reply
end
