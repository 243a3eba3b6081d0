-- Reads SKUs at one instant.
--
-- ARGV     their fields
-- Replies  their records, nil for an unknown one; or nil while the shard needs a rebuild

--include includes/shard

if not head_token() then return nil end
return redis.call("HMGET", keys.skus, unpack(ARGV))
