package sim

// Ride is on a player who is in a vehicle. Their commands go to the controllers of
// [Rules.AddRideController] and to no others, and those keep their Place, Body and
// Figure with the vehicle. It ends by itself when either of the two does.
type Ride struct{ Vehicle Entity }

// VehicleOf returns what an entity rides, or nobody.
func VehicleOf(s State, e Entity) Entity {
	if ride := Rides.Get(s, e); ride != nil {
		return ride.Vehicle
	}
	return 0
}
